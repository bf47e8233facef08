package org.apache.storm.spam.store;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.hibernate.query.NativeQuery;

/**
 * The records of one folder's files. For a while Storm may run a spout twice, as when a worker is cut off and its
 * tasks are moved. So each write succeeds only if nobody else has written since {@link #load}, and no file ever gets
 * two ids.
 */
public final class Ledger {
    private final Database database;
    private final String folder;
    private long revision;

    public Ledger(Database database, String folder) {
        this.database = database;
        this.folder = folder;
    }

    /** The files that were in the folder when it was last read. */
    public List<FileRecord> load() {
        revision = database.transact(session -> {
            session.createNativeMutationQuery("INSERT IGNORE INTO SpamFolders (folder, revision) VALUES (?1, 0)")
                    .setParameter(1, folder)
                    .executeUpdate();
            return session.createNativeQuery("SELECT revision FROM SpamFolders WHERE folder = ?1", Long.class)
                    .setParameter(1, folder)
                    .getSingleResult();
        });
        return select("gone = FALSE");
    }

    /** The file that had this name last, if it has gone. */
    public Optional<FileRecord> goneWithName(String name) {
        return select("file_name = ?2 ORDER BY first_seen_at DESC LIMIT 1", name).stream()
                .filter(file -> file.gone)
                .findAny();
    }

    /** Files that have gone and began like this, and that were this long or were last modified at this time. */
    public List<FileRecord> goneWithHead(String sha256, long length, long modified) {
        return select(
                "head_sha256 = ?2 AND (seen_bytes >= ?3 OR modified_nanos = ?4) AND gone", sha256, length, modified);
    }

    /** After a failure the records in memory are worthless: load them again. */
    public void save(Collection<FileRecord> files) {
        database.transact(session -> {
            int rows = session.createNativeMutationQuery(
                            "UPDATE SpamFolders SET revision = revision + 1 WHERE folder = ?1 AND revision = ?2")
                    .setParameter(1, folder)
                    .setParameter(2, revision)
                    .executeUpdate();
            if (rows == 0) {
                throw new DatabaseException("another reader has worked on folder " + folder + ", so this one starts"
                        + " again from there. If this repeats, two topologies read the folder: kill one.");
            }
            session.insertMultiple(files.stream().filter(file -> file.unsaved).toList());
            session.updateMultiple(files.stream().filter(file -> !file.unsaved).toList());
            return rows;
        });
        revision++;
        files.forEach(file -> file.unsaved = false);
    }

    private List<FileRecord> select(String condition, Object... values) {
        return database.transact(session -> {
            NativeQuery<FileRecord> query = session.createNativeQuery(
                            "SELECT * FROM SpamFiles WHERE folder = ?1 AND " + condition, FileRecord.class)
                    .setParameter(1, folder);
            for (int i = 0; i < values.length; i++) {
                query.setParameter(i + 2, values[i]);
            }
            return query.list();
        });
    }
}
