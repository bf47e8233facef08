-- Version 1, for MariaDB, MySQL and H2. A released script never changes: add schema-2.sql, and raise Schema.VERSION.
-- DDL is not transactional, and workers start together and get killed. So every statement must bear repeating.

CREATE TABLE IF NOT EXISTS SpamFolders (
    folder   VARCHAR(255) NOT NULL PRIMARY KEY,
    -- Rises with every write to the folder's SpamFiles, which is how a reader notices another.
    revision BIGINT       NOT NULL
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS SpamFiles (
    file_id        VARCHAR(36)  NOT NULL PRIMARY KEY,
    folder         VARCHAR(255) NOT NULL,
    first_seen_at  DATETIME(6)  NOT NULL,
    -- The file as it was last listed.
    file_name      VARCHAR(512) NOT NULL,
    inode          BIGINT       NOT NULL,
    size_bytes     BIGINT       NOT NULL,
    modified_nanos BIGINT       NOT NULL,
    changed_nanos  BIGINT       NOT NULL,
    gone           BOOLEAN      NOT NULL,
    -- No line beyond seen_bytes has been sent. The digests cover those bytes, and the first 4096 of them.
    seen_bytes     BIGINT       NOT NULL,
    seen_sha256    VARCHAR(64)  NOT NULL,
    head_sha256    VARCHAR(64)  NOT NULL,
    -- Every line up to done_bytes is acked. Reading resumes there, or at the start of a line that had no end yet.
    done_bytes     BIGINT       NOT NULL,
    resume_byte    BIGINT       NOT NULL,
    resume_line    BIGINT       NOT NULL,
    KEY files_present (folder, gone),
    KEY files_by_name (file_name, first_seen_at),
    KEY files_by_head (head_sha256)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS RubbishUsers (
    file_id      VARCHAR(36)  NOT NULL,
    line_number  BIGINT       NOT NULL,
    folder       VARCHAR(255) NOT NULL,
    file_name    VARCHAR(512) NOT NULL,
    unterminated BOOLEAN      NOT NULL,
    stored_at    DATETIME(6)  NOT NULL,
    home_city    VARCHAR(64)  NOT NULL,
    user_id      VARCHAR(64)  NOT NULL,
    msisdn       VARCHAR(64)  NOT NULL,
    sms_content  MEDIUMTEXT   NOT NULL,
    keyword      VARCHAR(255) NOT NULL,
    PRIMARY KEY (file_id, line_number),
    KEY matches_by_time (stored_at)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS RejectedLines (
    file_id      VARCHAR(36)  NOT NULL,
    line_number  BIGINT       NOT NULL,
    folder       VARCHAR(255) NOT NULL,
    file_name    VARCHAR(512) NOT NULL,
    unterminated BOOLEAN      NOT NULL,
    stored_at    DATETIME(6)  NOT NULL,
    reason       VARCHAR(255) NOT NULL,
    line_text    MEDIUMTEXT   NOT NULL,
    PRIMARY KEY (file_id, line_number),
    KEY rejections_by_time (stored_at)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin;

CREATE TABLE IF NOT EXISTS SpamSchema (
    version INT NOT NULL PRIMARY KEY
) ENGINE=InnoDB;

INSERT IGNORE INTO SpamSchema (version) VALUES (1);
