package org.apache.storm.spam.files;

import org.apache.storm.spam.text.Block;

/** A block on its way. It is the tuple's message id, so a replay needs no file. */
public final class Delivery {
    private final Block block;
    private final Receipt receipt;

    Delivery(Block block, Receipt receipt) {
        this.block = block;
        this.receipt = receipt;
    }

    public Block block() {
        return block;
    }

    /** Call once everything in the block is committed. */
    public void acked() {
        receipt.file.acked(receipt);
    }
}
