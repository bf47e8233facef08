package org.apache.storm.spam.store;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import jakarta.persistence.Transient;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;

/** What is known of one input file, and how far it has been handled. The schema explains the columns. */
@Entity
@Table(name = "SpamFiles")
public final class FileRecord {
    /** The width of the column for the name. */
    public static final int MAX_NAME = 512;

    @Id
    @Column(name = "file_id")
    public String id = "";

    String folder = "";

    @Column(name = "first_seen_at")
    public LocalDateTime firstSeenAt = LocalDateTime.now(ZoneOffset.UTC);

    @Column(name = "file_name")
    public String name = "";

    public long inode;

    @Column(name = "size_bytes")
    public long size;

    @Column(name = "modified_nanos")
    public long modified;

    @Column(name = "changed_nanos")
    public long changed;

    public boolean gone;

    @Column(name = "seen_bytes")
    public long seenBytes;

    @Column(name = "seen_sha256")
    public String seenSha256 = "";

    @Column(name = "head_sha256")
    public String headSha256 = "";

    @Column(name = "done_bytes")
    public long doneBytes;

    @Column(name = "resume_byte")
    public long resumeByte;

    @Column(name = "resume_line")
    public long resumeLine = 1;

    @Transient
    boolean unsaved;

    FileRecord() {}

    public FileRecord(String folder) {
        this.id = UUID.randomUUID().toString();
        this.folder = folder;
        this.unsaved = true;
    }
}
