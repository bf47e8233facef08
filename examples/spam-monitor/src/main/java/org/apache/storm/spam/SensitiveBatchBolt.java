package org.apache.storm.spam;

import com.codahale.metrics.Counter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.spam.store.Database;
import org.apache.storm.spam.store.DatabaseException;
import org.apache.storm.spam.store.DatabaseSettings;
import org.apache.storm.spam.store.Findings;
import org.apache.storm.spam.store.RubbishUsers;
import org.apache.storm.spam.text.Keywords;
import org.apache.storm.spam.text.ParsedBlock;
import org.apache.storm.spam.text.Printable;
import org.apache.storm.spam.text.Sms;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Matches a block's messages against the keywords, stores the matches as one batch, and acks after the commit. All of
 * that happens within {@code execute}, so the grouping sees how fast this writer's database connection is.
 */
@SuppressWarnings("NullAway.Init") // Storm calls prepare first.
public final class SensitiveBatchBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1L;
    private static final Logger LOG = LoggerFactory.getLogger(SensitiveBatchBolt.class);

    /** After a failure the queue is failed at once, not tuple by tuple as each attempt times out. */
    private static final Duration REST = Duration.ofSeconds(1);

    private final String[] keywords;
    private final DatabaseSettings databaseSettings;
    private final Observer observer;

    private transient OutputCollector collector;
    private transient Shared shared;
    private transient Counter lines;
    private transient Counter matched;
    private transient Counter rejected;

    /** The tasks of an executor run on one thread, so one connection and one automaton serve them all. */
    private static final class Shared {
        final InstantSource clock = InstantSource.system();
        final Keywords keywords;
        final Database database;
        final Alarm alarm;
        Instant restUntil = Instant.MIN;

        Shared(Keywords keywords, Database database, OutputCollector collector) {
            this.keywords = keywords;
            this.database = database;
            this.alarm = new Alarm(collector, clock);
        }
    }

    SensitiveBatchBolt(List<String> keywords, DatabaseSettings databaseSettings, Observer observer) {
        this.keywords = keywords.toArray(String[]::new);
        this.databaseSettings = databaseSettings;
        this.observer = observer;
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector output) {
        collector = output;
        String key = Shared.class.getName();
        if (context.getExecutorData(key) == null) {
            context.setExecutorData(
                    key, new Shared(new Keywords(List.of(keywords)), new Database(databaseSettings), output));
        }
        shared = (Shared) context.getExecutorData(key);
        lines = context.registerCounter("lines");
        matched = context.registerCounter("matched");
        rejected = context.registerCounter("rejected");
    }

    @Override
    public void execute(Tuple tuple) {
        if (shared.clock.instant().isBefore(shared.restUntil)) {
            collector.fail(tuple);
            return;
        }
        try {
            store((ParsedBlock) tuple.getValue(0));
            collector.ack(tuple);
        } catch (DatabaseException e) {
            String message = String.valueOf(e.getMessage());
            shared.alarm.raise(message);
            observer.databaseFailed(message);
            shared.restUntil = shared.clock.instant().plus(REST);
            collector.fail(tuple);
        }
    }

    @Override
    public void cleanup() {
        shared.database.close();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    private void store(ParsedBlock block) {
        List<RubbishUsers> matches = new ArrayList<>();
        for (Sms sms : block.messages()) {
            String keyword = shared.keywords.firstIn(sms.content());
            if (keyword != null) {
                matches.add(new RubbishUsers(block.span(), sms, keyword));
            }
        }
        for (RubbishUsers user : Findings.store(shared.database, block.span(), matches, block.rejections())) {
            LOG.info("Detected {}", Printable.of(user.toString()));
        }
        int rejections = block.rejections().size();
        lines.inc(block.messages().size() + (long) rejections);
        matched.inc(matches.size());
        rejected.inc(rejections);
        observer.committed(block.messages().size() + rejections, matches.size(), rejections);
    }
}
