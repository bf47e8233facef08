package org.apache.storm.spam.store;

import jakarta.persistence.Column;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.MappedSuperclass;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.apache.storm.spam.text.Span;

/** The columns that say where a row comes from. */
@MappedSuperclass
abstract class StoredLine {
    @EmbeddedId
    LineId id = new LineId("", 0);

    String folder = "";

    @Column(name = "file_name")
    String fileName = "";

    boolean unterminated;

    @Column(name = "stored_at")
    LocalDateTime storedAt = LocalDateTime.now(ZoneOffset.UTC);

    StoredLine() {}

    StoredLine(Span span, long line) {
        id = new LineId(span.fileId(), line);
        folder = span.folder();
        fileName = span.fileName();
        unterminated = span.unterminated();
    }

    /** As in {@code 591/monday.txt:17}. */
    public String place() {
        return folder + "/" + fileName + ":" + id.number();
    }
}
