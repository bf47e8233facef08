package org.apache.storm.perf.topology;

import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.VersionInfo;

/**
 * Adds up the tasks' tallies and hands the sum to the submitter as a reported error. That is the one channel from a
 * task back through Nimbus that every cluster has, LocalCluster too, with no shared file and no open port.
 */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
public final class Collector extends BaseRichBolt {
    static final String STREAM = "tally";

    private static final long serialVersionUID = 1L;
    private static final String STARTED = "Not an error: the load has started.";
    private static final String RESULT = "Not an error: the result is ";
    private static final Pattern RESULT_LINE = Pattern.compile(RESULT + "(.*)");

    private final int parts;
    private transient OutputCollector out;
    private transient Tally sum;
    private int received;
    private boolean started;

    private Collector(int parts) {
        this.parts = parts;
    }

    /** Whether this reported error says that the load has started. */
    public static boolean isStart(String error) {
        return error.contains(STARTED);
    }

    /** The result, if this reported error carries it. */
    public static Optional<Tally> resultIn(String error) {
        Matcher line = RESULT_LINE.matcher(error);
        return line.find() ? Optional.of(Tally.parse(line.group(1))) : Optional.empty();
    }

    static Tally newSum() {
        Tally sum = new Tally();
        sum.add(Tally.STOCK, VersionInfo.getVersion().contains("jitter") ? 0 : 1);
        return sum;
    }

    static void reportStart(Consumer<Throwable> errors) {
        errors.accept(new Exception(STARTED));
    }

    static void reportResult(Consumer<Throwable> errors, Tally sum) {
        errors.accept(new Exception(RESULT + sum.format()));
    }

    static void add(TopologyBuilder builder, int parts, String... sources) {
        BoltDeclarer collector = builder.setBolt("collector", new Collector(parts));
        for (String source : sources) {
            collector.globalGrouping(source, STREAM);
        }
    }

    static void declareStream(OutputFieldsDeclarer declarer) {
        declarer.declareStream(STREAM, new Fields("text"));
    }

    static Values started() {
        return new Values(STARTED);
    }

    static Values part(Tally tally) {
        return new Values(tally.format());
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        out = collector;
        sum = newSum();
    }

    @Override
    public void execute(Tuple input) {
        if (!input.getString(0).equals(STARTED)) {
            sum.merge(Tally.parse(input.getString(0)));
            if (++received == parts) {
                reportResult(out::reportError, sum);
            }
        } else if (!started) {
            started = true;
            reportStart(out::reportError);
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
}
