package org.apache.storm.it;

import static org.apache.storm.it.Shell.BUILD;
import static org.apache.storm.it.Shell.CHECKOUT;
import static org.apache.storm.it.Shell.DISTRIBUTION;

import java.io.IOException;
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

    private static final Path CLASSES = BUILD.resolve("test-classes");

    private Jars() {}

    /** The jar from Maven Central. */
    static Path stock(String module) {
        return BUILD.resolve(module + ".jar");
    }

    static Path ours(String module) {
        return DISTRIBUTION.resolve("lib/" + module + "-" + VersionInfo.getVersion() + ".jar");
    }

    /** A stock installation: its three jars, and the libraries that it shares with ours. */
    static Path installStock(Path home) throws IOException {
        for (String folder : List.of("lib", "lib-worker", "log4j2")) {
            FileUtils.copyDirectory(
                    DISTRIBUTION.resolve(folder).toFile(), home.resolve(folder).toFile());
            for (String module : MODULES) {
                if (Files.deleteIfExists(
                        home.resolve(folder).resolve(ours(module).getFileName()))) {
                    Files.copy(
                            stock(module),
                            home.resolve(folder).resolve(stock(module).getFileName()));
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
