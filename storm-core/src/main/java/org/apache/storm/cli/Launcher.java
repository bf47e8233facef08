package org.apache.storm.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang.text.StrMatcher;
import org.apache.commons.lang.text.StrTokenizer;
import org.apache.storm.DaemonConfig;
import org.jspecify.annotations.Nullable;

/**
 * Knows the system properties and the classpath that Storm's programs expect.
 *
 * @param overrides the settings given with {@code -c}
 * @param configFile the file given with {@code --config}
 */
record Launcher(
        Installation installation,
        Map<String, String> overrides,
        @Nullable String configFile) {
    /** Both a setting and a system property. */
    static final String LOG_DIR = "storm.log.dir";

    /** The properties through which Storm finds its settings. */
    Map<String, String> configurationProperties() {
        String options = overrides.entrySet().stream()
                .map(setting -> URLEncoder.encode(setting.getKey() + "=" + setting.getValue(), UTF_8))
                .collect(Collectors.joining(","));
        // Absolute if it is a file, because workers inherit it and run in another folder. Else it names a resource.
        Path file = Path.of(Objects.toString(configFile, ""));
        String name = (file.toFile().isFile() ? file.toAbsolutePath() : file).toString();
        return new TreeMap<>(Map.of("storm.options", options, "storm.conf.file", name));
    }

    List<String> daemon(Daemon daemon, Map<String, Object> conf) {
        JavaCommand java = common(Installation.LIBRARIES)
                .classpath(installation.jarsIn("extlib-daemon"))
                .classpath(installation.confDir())
                .property(LOG_DIR, logDir(conf))
                .property("daemon.name", daemon.label)
                .property("logfile.name", logFile(daemon, conf).getFileName())
                .property("java.library.path", Objects.toString(conf.get(DaemonConfig.JAVA_LIBRARY_PATH), ""))
                .property("java.deserialization.disabled", true)
                .property(
                        "log4j.configurationFile",
                        inHome(conf, DaemonConfig.STORM_LOG4J2_CONF_DIR, "log4j2")
                                .resolve("cluster.xml"));
        words(conf.get(daemon.label + ".childopts")).forEach(java::option);
        return java.run(daemon.mainClass, List.of());
    }

    JavaCommand client(String libraries) {
        return common(libraries)
                .classpath(installation.confDir())
                .property("log4j.configurationFile", installation.home().resolve("log4j2/client.xml"));
    }

    /** A client that submits topologies from this jar. */
    JavaCommand client(String libraries, Path topologyJar) {
        return client(libraries)
                .classpath(topologyJar)
                .property("storm.jar", topologyJar)
                .property("storm.dependency.jars", "")
                .property("storm.dependency.artifacts", "{}");
    }

    Path logFile(Daemon daemon, Map<String, Object> conf) {
        return logDir(conf).resolve(daemon.label + ".log");
    }

    private JavaCommand common(String libraries) {
        JavaCommand java = new JavaCommand()
                .property("storm.home", installation.home())
                .classpath(installation.jarsIn(libraries))
                .classpath(installation.jarsIn("extlib"));
        configurationProperties().forEach(java::property);
        return java;
    }

    private Path logDir(Map<String, Object> conf) {
        return inHome(conf, LOG_DIR, "logs");
    }

    private Path inHome(Map<String, Object> conf, String key, String fallback) {
        return installation.home().resolve(Objects.toString(conf.get(key), fallback));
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
