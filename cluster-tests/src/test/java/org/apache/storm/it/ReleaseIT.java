package org.apache.storm.it;

import static org.apache.storm.it.Shell.CHECKOUT;
import static org.apache.storm.it.Shell.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.storm.utils.VersionInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a platform team does with a clone of the last commit. Each test builds the project again. */
@Tag("release")
class ReleaseIT {
    private static final String VERSION = VersionInfo.getVersion();
    private static final String TARBALL = "target/storm-" + VERSION + ".tar.gz";

    @TempDir
    Path temp;

    @Test
    void twoBuildsAreIdenticalAndUsersCanCompileAgainstThem() throws IOException {
        Path first = inShell("umask 022 && git clone -q \"$0\" first", "first");
        assertThat(run(first.resolve("bin/storm"), "demo", "--policy", "jitter-aware", "--duration", 1, "--warmup", 1)
                        .succeeded())
                .containsPattern("jitter-aware( +[0-9.]+){3} +[1-9][0-9]+ +0 +0 +0\n");

        String repository = "-Dmaven.repo.local=" + repositoryWithoutStorm();
        Path second = inShell(
                "umask 002 && git clone -q \"$0\" 'second one' && cd second*"
                        + " && TZ=Asia/Tokyo mvn -B -q -DskipTests install '" + repository + "'",
                "second one");
        assertThat(second.resolve(TARBALL + ".sha512")).hasSameBinaryContentAs(first.resolve(TARBALL + ".sha512"));

        Path project = temp.resolve("project");
        FileUtils.copyDirectory(Shell.BUILD.resolve("test-classes/user-project").toFile(), project.toFile());
        maven(project, "package", repository, "-Dour.version=" + VERSION, "-Dstock.version=" + Jars.STOCK_VERSION);
        assertThat(run(
                                second.resolve("bin/storm"),
                                "local",
                                "--local-ttl",
                                0,
                                project.resolve("target/words-1.jar"),
                                "Words")
                        .succeeded())
                .contains("produced: true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2.8.2", "2.8.1"})
    void thePatchesMoveToAnotherBase(String base) throws IOException {
        Path clone = inShell("git clone -q \"$0\" clone", "clone");
        run(clone.resolve("dev-tools/patches"), "rebase", base).succeeded();
        // The one library that these bases need at another version.
        Path pom = clone.resolve("storm-client/pom.xml");
        Files.writeString(pom, Files.readString(pom).replaceFirst("(xml.bind-api\\S+\\s+<version>)[^<]+", "$12.3.2"));
        assertThat(run(clone.resolve("bin/storm"), "version").succeeded()).contains("Storm " + base + "-");
        assertThat(run(clone.resolve("bin/storm"), "demo", "--policy", "jitter-aware", "--duration", 1, "--warmup", 1)
                        .succeeded())
                .containsPattern("jitter-aware( +[0-9.]+){3} +[1-9][0-9]+ +0 +0 +0\n");
    }

    private Path inShell(String script, String result) throws IOException {
        run("env", "-C", temp, "bash", "-c", script, CHECKOUT.toUri()).succeeded();
        return temp.resolve(result);
    }

    private static void maven(Path project, String... arguments) throws IOException {
        run("mvn", "-B", "-q", "-f", project, List.of(arguments)).succeeded();
    }

    /** Links to all of the user's repository but Storm, so that installing leaves that repository alone. */
    private Path repositoryWithoutStorm() throws IOException {
        Path real = Path.of(System.getProperty("localRepository"));
        Path copy = temp.resolve("repository");
        for (String name : List.of("org", "apache", "storm")) {
            Files.createDirectory(copy);
            try (Stream<Path> children = Files.list(real)) {
                for (Path child : children.filter(path -> !path.endsWith(name)).toList()) {
                    Files.createSymbolicLink(copy.resolve(child.getFileName()), child);
                }
            }
            real = real.resolve(name);
            copy = copy.resolve(name);
        }
        return temp.resolve("repository");
    }
}
