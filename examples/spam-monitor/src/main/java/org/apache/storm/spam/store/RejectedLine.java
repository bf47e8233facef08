package org.apache.storm.spam.store;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import org.apache.storm.spam.text.Rejection;
import org.apache.storm.spam.text.Span;

/** A line that could not be read as a message. */
@Entity
@Table(name = RejectedLine.TABLE)
final class RejectedLine extends StoredLine {
    static final String TABLE = "RejectedLines";

    String reason = "";

    @Column(name = "line_text")
    String text = "";

    RejectedLine() {}

    RejectedLine(Span span, Rejection rejection) {
        super(span, rejection.line());
        reason = rejection.reason();
        text = rejection.text();
    }
}
