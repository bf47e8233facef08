package org.apache.storm.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.utils.BindAddress;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/**
 * The {@code storm} command. Each subcommand only works out a Java command line, which {@code bin/storm} then runs in
 * its own place, so that signals and exit codes reach the real program.
 */
@Command(
        name = "storm",
        description = "Runs Storm's daemons, and manages topologies.",
        subcommands = CommandLine.HelpCommand.class,
        synopsisSubcommandLabel = "COMMAND")
public final class StormCli {
    private static final List<String> PASSES_OPTIONS_ON = List.of("jar", "local", "demo");

    @Option(
            names = "-c",
            paramLabel = "KEY=VALUE",
            scope = ScopeType.INHERIT,
            description = "Overrides a setting. The value is JSON, or else text.")
    private Map<String, String> overrides = new LinkedHashMap<>();

    @Option(
            names = "--config",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "Reads this file in place of storm.yaml.")
    private @Nullable String configFile;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help. For one command: storm help COMMAND.")
    boolean help;

    private final Installation installation;
    private List<String> answer = List.of();

    StormCli(Installation installation) {
        this.installation = installation;
    }

    public static void main(String[] args) throws IOException {
        StormCli cli = new StormCli(Installation.current());
        int status = cli.commandLine().execute(args);
        StringBuilder words = new StringBuilder();
        cli.answer.forEach(word -> words.append(word).append('\0'));
        Files.writeString(Path.of(System.getProperty("storm.cli.answer")), words, UTF_8);
        System.exit(status);
    }

    CommandLine commandLine() {
        CommandLine line = new CommandLine(this)
                .setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setOverwrittenOptionsAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure, command.getErr()));
        line.getSubcommands()
                .forEach((name, command) ->
                        command.setUnmatchedOptionsArePositionalParams(PASSES_OPTIONS_ON.contains(name)));
        return line;
    }

    List<String> answer() {
        return answer;
    }

    @Command(name = "nimbus", description = "Runs the master daemon.")
    void nimbus() {
        daemon(Daemon.NIMBUS);
    }

    @Command(name = "supervisor", description = "Runs the daemon that starts this node's workers.")
    void supervisor() {
        daemon(Daemon.SUPERVISOR);
    }

    @Command(name = "dev-zookeeper", description = "Runs an empty ZooKeeper on loopback, for development.")
    void devZookeeper() {
        daemon(Daemon.DEV_ZOOKEEPER);
    }

    @Command(name = "jar", description = "Runs a class that submits topologies from its jar.")
    void jar(@CommandLine.Mixin TopologyProgram program) throws IOException {
        Path jar = program.jar();
        answer = launcher()
                .client(Installation.WORKER_LIBRARIES, jar)
                .run(ClientMain.class.getName(), program.classAndArguments());
    }

    @Command(name = "local", description = "Like jar, but submits to a cluster inside the same process.")
    void local(
            @CommandLine.Mixin TopologyProgram program,
            @Option(
                            names = "--local-ttl",
                            paramLabel = "SECONDS",
                            defaultValue = "20",
                            description = "How long the cluster lives after the class returns (${DEFAULT-VALUE}).")
                    int seconds)
            throws IOException {
        List<String> arguments = new ArrayList<>(List.of("org.apache.storm.LocalCluster"));
        arguments.addAll(program.classAndArguments());
        answer = launcher()
                .client(Installation.LIBRARIES, program.jar())
                .property("storm.local.sleeptime", seconds)
                .run(ClientMain.class.getName(), arguments);
    }

    @Command(name = "list", description = "Lists the topologies that are running.")
    void list() {
        nimbusCommand(List.of("org.apache.storm.command.ListTopologies"));
    }

    @Command(name = "kill", description = "Stops topologies.")
    void kill(
            @Option(
                            names = {"-w", "--wait"},
                            paramLabel = "SECONDS",
                            description = "How long tuples may drain first (default: the message timeout).")
                    @Nullable
                    Integer seconds,
            @Option(
                            names = {"-i", "--ignore-errors"},
                            description = "Goes on to the next topology after a failure.")
                    boolean ignoreErrors,
            @Parameters(paramLabel = "TOPOLOGY", arity = "1..*") List<String> names) {
        List<String> arguments = new ArrayList<>(List.of("org.apache.storm.command.KillTopology"));
        if (seconds != null) {
            arguments.addAll(List.of("-w", seconds.toString()));
        }
        if (ignoreErrors) {
            arguments.add("-i");
        }
        arguments.add("--");
        arguments.addAll(names);
        nimbusCommand(arguments);
    }

    @Command(
            name = "demo",
            description = "Compares three groupings around a stalling task, on a temporary cluster on loopback.")
    void demo(@Parameters(paramLabel = "OPTION", description = "See storm demo --help.") @Nullable List<String> options)
            throws IOException {
        answer = launcher()
                .client(Installation.LIBRARIES, installation.perfJar())
                .property("storm.client.log.level", "warn")
                .run("org.apache.storm.perf.Demo", options == null ? List.of() : options);
    }

    private void nimbusCommand(List<String> classAndArguments) {
        NimbusProbe.require(configuration());
        answer = launcher().client(Installation.LIBRARIES).run(ClientMain.class.getName(), classAndArguments);
    }

    private void daemon(Daemon daemon) {
        Map<String, Object> conf = configuration();
        BindAddress.of(conf, 0);
        Launcher launcher = launcher();
        System.err.println("Starting " + daemon.label + ". Its log is " + launcher.logFile(daemon, conf));
        answer = launcher.daemon(daemon, conf);
    }

    private Launcher launcher() {
        return new Launcher(installation, overrides, configFile);
    }

    /** The settings as the command will see them. */
    private Map<String, Object> configuration() {
        launcher().configurationProperties().forEach(System::setProperty);
        return Utils.readStormConfig();
    }
}
