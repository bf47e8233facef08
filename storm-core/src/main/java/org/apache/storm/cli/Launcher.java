package org.apache.storm.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.lang.text.StrMatcher;
import org.apache.commons.lang.text.StrTokenizer;
import org.apache.storm.DaemonConfig;
import org.jspecify.annotations.Nullable;

/** Knows the system properties and the classpath that Storm's programs expect. */
record Launcher(Installation installation, Settings settings) {
    /** Both a setting and a system property. */
    static final String LOG_DIR = "storm.log.dir";

    /** A daemon of a node whose folder of settings, with {@code conf} in it, is also where it runs. */
    static ProcessBuilder inOwnFolder(Installation installation, Map<String, Object> conf, Daemon daemon) {
        Launcher launcher = new Launcher(installation, new Settings(conf, Map.of(), Map.of()));
        ProcessBuilder builder = new ProcessBuilder(launcher.daemon(daemon))
                .directory(installation.confDir().toFile());
        builder.environment().put("STORM_CONF_DIR", installation.confDir().toString());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder;
    }

    List<String> daemon(Daemon daemon) {
        JavaCommand java = common(installation.classpathOf(daemon))
                .property(LOG_DIR, inHome(LOG_DIR, "logs"))
                .property("daemon.name", daemon.label)
                .property("logfile.name", logName(daemon))
                .property("java.deserialization.disabled", true)
                .property(
                        "log4j.configurationFile",
                        inHome(DaemonConfig.STORM_LOG4J2_CONF_DIR, "log4j2").resolve("cluster.xml"));
        words(settings.conf().get(daemon.label + ".childopts")).forEach(java::option);
        return java.run(daemon.mainClass, List.of());
    }

    List<String> tool(Tool tool, List<String> arguments) {
        List<String> all = new ArrayList<>(List.of(tool.name()));
        // Stock's help gives this name, but its classes know only the short one.
        arguments.forEach(word -> all.add(word.replaceFirst("^--wait-time-secs", "--wait")));
        return client(installation.serverClasspath())
                .property("storm.client.log.appender", "brief")
                .run(ToolMain.class.getName(), all);
    }

    /** A client that submits topologies from this jar. */
    JavaCommand submitter(String libraries, Path topologyJar) {
        JavaCommand java =
                client(installation.classpath(libraries)).classpath(topologyJar).property("storm.jar", topologyJar);
        words(System.getenv("STORM_JAR_JVM_OPTS")).forEach(java::option);
        return java;
    }

    Path logFile(Daemon daemon) {
        return inHome(LOG_DIR, "logs").resolve(logName(daemon));
    }

    private JavaCommand client(List<String> classpath) {
        return common(classpath)
                .property("log4j.configurationFile", installation.home().resolve("log4j2/client.xml"));
    }

    private JavaCommand common(List<String> classpath) {
        JavaCommand java = new JavaCommand()
                // Netty, JCTools and RocksDB use these, and Java would warn of it at every start.
                .option("--sun-misc-unsafe-memory-access=allow")
                .option("--enable-native-access=ALL-UNNAMED")
                .property("storm.home", installation.home())
                .property(
                        "java.library.path", Objects.toString(settings.conf().get(DaemonConfig.JAVA_LIBRARY_PATH), ""));
        classpath.forEach(java::classpath);
        new TreeMap<>(settings.properties()).forEach(java::property);
        return java.classpath(installation.confDir());
    }

    private Path inHome(String key, String fallback) {
        return installation.home().resolve(Objects.toString(settings.conf().get(key), fallback));
    }

    private static String logName(Daemon daemon) {
        String chosen = daemon == Daemon.SUPERVISOR ? System.getenv("STORM_SUPERVISOR_LOG_FILE") : null;
        return Objects.toString(chosen, daemon.label + ".log");
    }

    /** JVM options are a list, or one text in which quotes keep spaces. */
    private static List<String> words(@Nullable Object options) {
        if (options instanceof List<?> list) {
            return list.stream().map(String::valueOf).toList();
        }
        return List.of(
                new StrTokenizer(Objects.toString(options, ""), StrMatcher.splitMatcher(), StrMatcher.quoteMatcher())
                        .getTokenArray());
    }
}
