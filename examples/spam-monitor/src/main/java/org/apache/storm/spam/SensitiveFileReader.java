package org.apache.storm.spam;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.spam.files.Delivery;
import org.apache.storm.spam.files.FolderReader;
import org.apache.storm.spam.files.ReadSettings;
import org.apache.storm.spam.store.Database;
import org.apache.storm.spam.store.DatabaseException;
import org.apache.storm.spam.store.DatabaseSettings;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.ObjectReader;
import org.jspecify.annotations.Nullable;

/** Emits the lines of one province's folder in blocks, until each is acked. Its progress is in the database. */
@SuppressWarnings("NullAway.Init") // Storm calls open first.
public final class SensitiveFileReader extends BaseRichSpout {
    static final int DEFAULT_PENDING = 16;

    private static final long serialVersionUID = 1L;

    /** Between writes of progress, and between attempts to reach the database. */
    private static final Duration INTERVAL = Duration.ofSeconds(1);

    private final String folder;
    private final ReadSettings settings;
    private final DatabaseSettings databaseSettings;
    private final Observer observer;

    private transient InstantSource clock;
    private transient SpoutOutputCollector collector;
    private transient Database database;
    private transient Outbox<Delivery> outbox;
    private transient Alarm alarm;
    private transient Instant due;
    private transient @Nullable FolderReader reader;
    private transient boolean finished;

    SensitiveFileReader(Path folder, ReadSettings settings, DatabaseSettings databaseSettings, Observer observer) {
        this.folder = folder.toString();
        this.settings = settings;
        this.databaseSettings = databaseSettings;
        this.observer = observer;
    }

    @Override
    public void open(Map<String, Object> conf, TopologyContext context, SpoutOutputCollector output) {
        clock = InstantSource.system();
        collector = output;
        database = new Database(databaseSettings);
        outbox = new Outbox<>(
                ObjectReader.getInt(conf.get(Config.TOPOLOGY_MAX_SPOUT_PENDING), DEFAULT_PENDING),
                Duration.ofSeconds(ObjectReader.getInt(conf.get(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS))),
                clock);
        alarm = new Alarm(output, clock);
        due = Instant.MIN;
    }

    @Override
    public void nextTuple() {
        try {
            if (!finished && clock.instant().isAfter(due)) {
                keepBooks();
            }
            if (reader != null) {
                emitFrom(reader);
            }
        } catch (DatabaseException e) {
            // What the failed write did is unknown, so the next reader starts from what the database says.
            closeReader();
            due = clock.instant().plus(INTERVAL);
            String message = String.valueOf(e.getMessage());
            alarm.raise(message);
            observer.databaseFailed(message);
        }
    }

    @Override
    public void ack(Object id) {
        outbox.acked((Delivery) id);
        ((Delivery) id).acked();
    }

    @Override
    public void fail(Object id) {
        outbox.failed((Delivery) id);
    }

    @Override
    public void close() {
        closeReader();
        database.close();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("block"));
    }

    private void keepBooks() {
        if (reader == null) {
            reader = new FolderReader(Path.of(folder), settings, database, clock, problem -> {
                alarm.raise(problem);
                observer.problem(problem);
            });
        }
        reader.saveProgress();
        observer.unread(folder, reader.unreadBytes());
        due = clock.instant().plus(INTERVAL);
    }

    private void emitFrom(FolderReader source) {
        Delivery delivery = outbox.next(source::next);
        if (delivery != null) {
            collector.emit(new Values(delivery.block()), delivery);
        } else if (outbox.isEmpty() && source.isExhausted()) {
            source.saveProgress();
            finished = true;
            closeReader();
            observer.finished(folder, source.unfinished());
        }
    }

    private void closeReader() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }
}
