package org.apache.storm.it.topology;

import java.util.List;
import java.util.Map;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.StormSubmitter;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.thrift.TException;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.slf4j.LoggerFactory;

/** Tells what commands have done to its worker: its classpath, its credentials and its log level. */
public final class WitnessBolt extends BaseRichBolt implements ICredentialsListener {
    public static final String LOGGER = "witness";

    private static final long serialVersionUID = 1L;

    private final Ledger ledger;
    private final List<String> resources;
    private transient OutputCollector out;

    private WitnessBolt(Ledger ledger, List<String> resources) {
        this.ledger = ledger;
        this.resources = resources;
    }

    /** Takes the topology's name, its ledger's folder, and the names of resources to look for. */
    public static void main(String[] args) throws TException {
        Ledger ledger = new Ledger(args[1]);
        WitnessBolt bolt = new WitnessBolt(
                ledger, List.of(args).subList(2, args.length).stream().toList());
        System.out.println("the client " + bolt.found());
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("ids", new IdSpout(ledger));
        builder.setBolt("witness", bolt).setNumTasks(2).shuffleGrouping("ids");
        StormSubmitter.submitTopology(args[0], Map.of(), builder.createTopology());
    }

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context, OutputCollector collector) {
        out = collector;
        out.reportError(new IllegalStateException("the worker " + found()));
    }

    @Override
    public void execute(Tuple input) {
        if (LoggerFactory.getLogger(LOGGER).isDebugEnabled()) {
            ledger.raise("debugging");
        }
        out.ack(input);
    }

    @Override
    public void setCredentials(Map<String, String> credentials) {
        if (credentials.containsKey("token")) {
            ledger.raise("token " + credentials.get("token"));
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    private String found() {
        return "finds "
                + resources.stream()
                        .filter(name -> ClassLoader.getSystemResource(name) != null)
                        .toList();
    }
}
