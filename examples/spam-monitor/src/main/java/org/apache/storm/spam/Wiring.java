package org.apache.storm.spam;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spam.files.ReadSettings;
import org.apache.storm.spam.store.DatabaseSettings;
import org.apache.storm.spam.text.Block;
import org.apache.storm.spam.text.ParsedBlock;
import org.apache.storm.spam.text.Rejection;
import org.apache.storm.spam.text.Sms;
import org.apache.storm.spam.text.Span;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.TopologyBuilder;

/** The topology, the same for a cluster and for {@code scan}: readers, analyzers and writers. */
public final class Wiring {
    static final String ANALYZER = "analyzer";
    static final String WRITER = "writer";

    private final List<Path> folders;
    private final DatabaseSettings database;
    private final ReadSettings reading;
    private final List<String> keywords;
    private final int analyzers;
    private final int writers;

    /** Refuses bad options. With {@code once} the readers stop at what is there; without it they keep watching. */
    public Wiring(MonitorOptions options, List<Path> folders, DatabaseSettings database, boolean once) {
        this.folders = folders;
        this.database = database;
        reading = options.reading(once);
        keywords = options.keywords();
        analyzers = options.analyzers();
        writers = options.writers();
    }

    public static Config config() {
        Config config = new Config();
        config.setMaxSpoutPending(SensitiveFileReader.DEFAULT_PENDING);
        List.of(Span.class, Block.class, ParsedBlock.class, Sms.class, Rejection.class)
                .forEach(config::registerSerialization);
        // In the locale that services often get, Java cannot open a folder with a Chinese name.
        config.setEnvironment(Map.of("LC_ALL", "C.UTF-8"));
        return config;
    }

    /** A rebalance can give each bolt as many executors as it has tasks. */
    public StormTopology build(int tasks, Observer observer) {
        TopologyBuilder builder = new TopologyBuilder();
        BoltDeclarer analyzer = builder.setBolt(ANALYZER, new SensitiveFileAnalyzer(), analyzers)
                .setNumTasks(Math.max(tasks, analyzers));
        for (Path folder : folders) {
            String reader = "reader-" + MonitorOptions.name(folder);
            builder.setSpout(reader, new SensitiveFileReader(folder, reading, database, observer), 1)
                    .setNumTasks(1);
            analyzer.jitterAwareGrouping(reader);
        }
        builder.setBolt(WRITER, new SensitiveBatchBolt(keywords, database, observer), writers)
                .setNumTasks(Math.max(tasks, writers))
                .jitterAwareGrouping(ANALYZER);
        return builder.createTopology();
    }
}
