package org.apache.storm.spam.store;

import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;

/** The identity of a line. Its text is no part of it, so two equal lines are two messages. */
@Embeddable
record LineId(
        @Column(name = "file_id") String fileId,
        @Column(name = "line_number") long number) {}
