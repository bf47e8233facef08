package org.apache.storm.cli;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.utils.BindAddress;
import org.apache.storm.utils.VersionInfo;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ScopeType;

/**
 * The {@code storm} command. A subcommand prints its answer, or works out a Java command line, which {@code bin/storm}
 * then runs in its own place, so that signals and exit codes reach the real program.
 */
@Command(
        name = "storm",
        description = "Runs Storm's daemons, and manages topologies.",
        subcommands = {CommandLine.HelpCommand.class, DevClusterCommand.class},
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
    private @Nullable Path configFile;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help. For one command: storm help COMMAND.")
    boolean help;

    private final Installation node = Installation.current();
    private final Installation user = node.forUser();
    private List<String> answer = List.of();

    public static void main(String[] args) throws IOException {
        StormCli cli = new StormCli();
        CommandLine line = new CommandLine(cli);
        Subcommands.addTo(line, cli);
        line.getSubcommands().forEach((name, command) -> {
            if (PASSES_OPTIONS_ON.contains(name)) {
                command.setUnmatchedOptionsArePositionalParams(true);
            }
        });
        int status = line.setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setOverwrittenOptionsAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> Failures.report(failure, command.getErr()))
                .execute(args);
        StringBuilder words = new StringBuilder();
        cli.answer.forEach(word -> words.append(word).append('\0'));
        Charset ofArguments = Charset.forName(System.getProperty("native.encoding"));
        Files.write(
                Path.of(System.getProperty("storm.cli.answer")),
                words.toString().getBytes(ofArguments));
        System.exit(status);
    }

    @Command(name = "jar", description = "Runs a class that submits topologies from its jar.")
    void jar(
            @Mixin TopologyProgram program,
            @Option(names = "--storm-server-classpath", description = "Gives the class the daemons' jars too.")
                    boolean serverJars)
            throws IOException {
        answer = program.submitter(submitting(), serverJars ? Installation.LIBRARIES : Installation.WORKER_LIBRARIES)
                .run(ClientMain.class.getName(), program.classAndArguments());
    }

    @Command(name = "local", description = "Like jar, but submits to a cluster inside the same process.")
    void local(
            @Mixin TopologyProgram program,
            @Option(
                            names = "--local-ttl",
                            paramLabel = "SECONDS",
                            defaultValue = "20",
                            description = "How long the cluster lives after the class returns (${DEFAULT-VALUE}).")
                    int seconds,
            @Option(names = "--local-zookeeper", paramLabel = "HOST:PORT", description = "Uses this ZooKeeper.")
                    @Nullable
                    String zookeeper,
            @Option(names = "--java-debug", paramLabel = "OPTIONS", description = "Passed to -agentlib:jdwp.") @Nullable
                    String debug)
            throws IOException {
        JavaCommand java =
                program.submitter(submitting(), Installation.LIBRARIES).property("storm.local.sleeptime", seconds);
        if (zookeeper != null) {
            java.property("storm.local.zookeeper", zookeeper);
        }
        if (debug != null) {
            java.option("-agentlib:jdwp=" + debug);
        }
        List<String> arguments = new ArrayList<>(List.of("org.apache.storm.LocalCluster"));
        arguments.addAll(program.classAndArguments());
        answer = java.run(ClientMain.class.getName(), arguments);
    }

    @Command(
            name = "demo",
            description = "Compares three groupings around a stalling task, on a temporary cluster on loopback.")
    void demo(@Parameters(paramLabel = "OPTION", description = "See storm demo --help.") @Nullable List<String> options)
            throws IOException {
        answer = submitting()
                .submitter(Installation.LIBRARIES, node.perfJar())
                .property("storm.client.log.level", "warn")
                .run("org.apache.storm.perf.Demo", options == null ? List.of() : options);
    }

    @Command(name = "version", description = "Prints the version.")
    void version() {
        VersionInfo.main(new String[0]);
    }

    @Command(name = "classpath", description = "Prints the classpath of a topology's client.")
    void classpath() {
        System.out.println(String.join(File.pathSeparator, node.classpath(Installation.WORKER_LIBRARIES)));
    }

    @Command(name = "server_classpath", description = "Prints the classpath of the daemons.")
    void serverClasspath() {
        System.out.println(String.join(File.pathSeparator, node.serverClasspath()));
    }

    @Command(name = "localconfvalue", description = "Prints a setting as your commands see it.")
    void localValue(@Parameters(paramLabel = "KEY") String key) {
        print(key, settings(user));
    }

    @Command(name = "remoteconfvalue", description = "Prints a setting as this node's daemons see it.")
    void remoteValue(@Parameters(paramLabel = "KEY") String key) {
        print(key, settings(node));
    }

    void tool(Tool tool, List<String> arguments) {
        Settings settings = settings(user).checked();
        tool.check(arguments, settings.conf());
        answer = new Launcher(user, settings).tool(tool, arguments);
    }

    void daemon(Daemon daemon) {
        Settings settings = settings(node).checked();
        BindAddress.of(settings.conf(), 0);
        Launcher launcher = new Launcher(node, settings);
        System.err.println("Starting " + daemon.label + ". Its log is " + launcher.logFile(daemon));
        answer = launcher.daemon(daemon);
    }

    /** Storm's defaults and {@code -c} alone, for a command that keeps its own files in this folder. */
    Settings withoutFile(Path folder) {
        if (configFile != null) {
            throw new Refusal("this command reads no file of settings. Give each with -c KEY=VALUE.");
        }
        return Settings.read(folder, null, overrides);
    }

    private Launcher submitting() {
        return new Launcher(user, settings(user).checkedForTopology());
    }

    private Settings settings(Installation installation) {
        return Settings.read(installation.confDir(), configFile, overrides);
    }

    private static void print(String key, Settings settings) {
        Object value = settings.conf().get(key);
        if (value instanceof List<?> list) {
            value = list.stream().map(String::valueOf).collect(Collectors.joining(" "));
        }
        System.out.println(key + ": " + value);
    }
}
