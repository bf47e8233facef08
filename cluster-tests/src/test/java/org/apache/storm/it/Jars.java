package org.apache.storm.it;

import static org.apache.storm.it.Shell.BUILD;
import static org.apache.storm.it.Shell.CHECKOUT;
import static org.apache.storm.it.Shell.DISTRIBUTION;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.storm.it.topology.StockReader;
import org.apache.storm.it.topology.StockTopologies;
import org.apache.storm.utils.VersionInfo;

/** Stock Storm, and topology jars as users build them. */
final class Jars {
    static final List<String> MODULES = List.of("storm-client", "storm-server", "storm-core");
    static final String STOCK_VERSION = System.getProperty("stock.version");

    private static final List<String> STOCK_ARTIFACTS =
            List.of("storm-client", "storm-server", "storm-core", "storm-shaded-deps", "kryo");
    private static final Path CLASSES = BUILD.resolve("test-classes");

    private Jars() {}

    /** The jar from Maven Central. */
    static Path stock(String module) {
        return BUILD.resolve(module + ".jar");
    }

    static Path ours(String module) {
        return DISTRIBUTION.resolve("lib/" + module + "-" + VersionInfo.getVersion() + ".jar");
    }

    /** A stock installation: its own jars and its Kryo, with our versions of the libraries that write no data. */
    static Path installStock(Path home) throws IOException {
        for (String folder : List.of("lib", "lib-worker", "log4j2")) {
            FileUtils.copyDirectory(
                    DISTRIBUTION.resolve(folder).toFile(), home.resolve(folder).toFile());
            for (String artifact : STOCK_ARTIFACTS) {
                try (DirectoryStream<Path> jars =
                        Files.newDirectoryStream(home.resolve(folder), artifact + "-[0-9]*")) {
                    for (Path jar : jars) {
                        Files.delete(jar);
                        Files.copy(stock(artifact), jar.resolveSibling(artifact + ".jar"));
                    }
                }
            }
        }
        return home;
    }

    /** Compiles the stock topologies and the stock reader, with none of our classes in sight. */
    static Path compileAgainstStock(Path stockHome, Path folder) throws IOException {
        Path sources = CHECKOUT.resolve("cluster-tests/src/test/java");
        List<Path> files = Stream.of(StockTopologies.class, StockReader.class)
                .map(type -> sources.resolve(type.getName().replace('.', '/') + ".java"))
                .toList();
        Path classes = folder.resolve("stock-classes");
        Shell.run(
                        "javac",
                        "-proc:none",
                        "-cp",
                        stockHome + "/lib-worker/*",
                        "-sourcepath",
                        sources,
                        "-d",
                        classes,
                        files)
                .succeeded();
        Path jar = folder.resolve("stock-topologies.jar");
        Shell.run("jar", "cf", jar, "-C", classes, "org", "-C", CLASSES, "resources")
                .succeeded();
        return jar;
    }

    /** The arguments of {@code storm} that submit the gated topology from YAML, through the stock Flux. */
    static List<Object> flux(Path folder, Path ledger) throws IOException {
        Path jar = Files.copy(stock("flux-core"), folder.resolve("flux-topology.jar"));
        Shell.run("jar", "uf", jar, "-C", CLASSES, "org").succeeded();
        Path yaml = Files.writeString(
                folder.resolve("gated.yaml"),
                Files.readString(CLASSES.resolve("gated.yaml")).replace("LEDGER", ledger.toString()));
        return List.of("jar", jar, "org.apache.storm.flux.Flux", "--remote", yaml);
    }
}
