package org.apache.storm.spam.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaTest {
    private static void run(Database database, String sql) {
        database.transact(session -> session.createNativeMutationQuery(sql).executeUpdate());
    }

    @Test
    void finishesAMigrationThatWasCutShort(@TempDir Path folder) {
        try (Database database = new Database(DatabaseSettings.embedded(folder))) {
            run(database, "DROP TABLE SpamSchema, RejectedLines");
            database.close();
            run(database, "DELETE FROM RejectedLines");
            int version = database.transact(
                    session -> session.createNativeQuery("SELECT MAX(version) FROM SpamSchema", Integer.class)
                            .getSingleResult());
            assertThat(version).isEqualTo(Schema.VERSION);
        }
    }

    @Test
    void refusesTheTablesOfANewerRelease(@TempDir Path folder) {
        try (Database database = new Database(DatabaseSettings.embedded(folder))) {
            run(database, "INSERT INTO SpamSchema VALUES (99)");
            database.close();
            assertThatThrownBy(database::open).hasMessageContainingAll("version 99", "newer release");
        }
    }
}
