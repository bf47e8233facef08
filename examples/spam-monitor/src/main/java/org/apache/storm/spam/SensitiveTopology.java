package org.apache.storm.spam;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.storm.Config;
import org.apache.storm.StormSubmitter;
import org.apache.storm.cli.Refusal;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.spam.store.DatabaseSettings;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Submits the spam monitor to a cluster, with {@code storm jar}. */
@Command(
        name = "SensitiveTopology",
        description = "Keeps watching the provinces' folders, and stores the messages that hold a keyword.",
        sortOptions = false)
public final class SensitiveTopology implements Callable<Integer> {
    private static final Pattern SECRET = Pattern.compile("(?i)(password\\d*|pwd|secret\\w*)\\s*=|//[^?]*@");

    /** For the configuration, which travels to Nimbus in the same request. */
    private static final int RESERVED_BYTES = 1 << 14;

    @Mixin
    private MonitorOptions options;

    @Option(names = "--url", required = true, description = "As in jdbc:mariadb://HOST/DATABASE, or jdbc:mysql:.")
    private String url;

    @Option(names = "--user", description = "The database's user (${DEFAULT-VALUE}).")
    private String user = "spam";

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description = "On each supervisor's host. Without it, workers read " + DatabaseSettings.PASSWORD_VARIABLE
                    + " in their supervisor's environment.")
    private @Nullable Path passwordFile;

    @Option(names = "--name", description = "Of the topology (${DEFAULT-VALUE}).")
    private String name = "spam-monitor";

    @Option(names = "--workers", paramLabel = "N", description = "Worker processes (${DEFAULT-VALUE}).")
    private int workers = 2;

    @Option(
            names = "--tasks",
            paramLabel = "N",
            description = "Of each bolt: the most executors that a rebalance can give it (${DEFAULT-VALUE}).")
    private int tasks = 8;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this text.")
    boolean help;

    public static void main(String[] args) {
        int status = Commands.run(new SensitiveTopology(), args);
        if (status != 0) {
            System.exit(status);
        }
    }

    @Override
    public Integer call() throws TException {
        Config config = Wiring.config();
        config.setNumWorkers(MonitorOptions.atLeast(1, "--workers", workers));
        StormSubmitter.submitTopology(name, config, topology());
        return 0;
    }

    StormTopology topology() {
        StormTopology topology = new Wiring(options, options.folders(null), database(), false)
                .build(MonitorOptions.atLeast(1, "--tasks", tasks), Observer.NONE);
        int size = Utils.thriftSerialize(topology).length + RESERVED_BYTES;
        if (size > ObjectReader.getInt(Utils.readStormConfig().get(Config.NIMBUS_THRIFT_MAX_BUFFER_SIZE))) {
            throw new Refusal("with these keywords the topology is too large for Nimbus. Give fewer, or raise "
                    + Config.NIMBUS_THRIFT_MAX_BUFFER_SIZE + " to " + size + " on Nimbus and here.");
        }
        return topology;
    }

    private DatabaseSettings database() {
        if (SECRET.matcher(url).find()) {
            throw new Refusal("--url holds credentials, which would be stored with the topology. Use --user, and"
                    + " --password-file or " + DatabaseSettings.PASSWORD_VARIABLE + ".");
        } else if (!url.startsWith("jdbc:mariadb:") && !url.startsWith("jdbc:mysql:")) {
            throw new Refusal("--url must begin with jdbc:mariadb: or jdbc:mysql:.");
        }
        return new DatabaseSettings(
                url,
                user,
                passwordFile == null ? null : passwordFile.toAbsolutePath().toString());
    }
}
