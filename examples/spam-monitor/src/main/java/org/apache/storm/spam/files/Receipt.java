package org.apache.storm.spam.files;

/** Stands for a block until it is acked, and says where its file's progress then is. */
final class Receipt {
    final TrackedFile file;
    final long doneBytes;
    final long resumeByte;
    final long resumeLine;
    boolean acked;

    Receipt(TrackedFile file, long doneBytes, long resumeByte, long resumeLine) {
        this.file = file;
        this.doneBytes = doneBytes;
        this.resumeByte = resumeByte;
        this.resumeLine = resumeLine;
    }
}
