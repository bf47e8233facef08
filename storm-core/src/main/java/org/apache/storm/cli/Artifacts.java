package org.apache.storm.cli;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Stock's options for shipping Maven artifacts with a topology. An empty value is the same as none. */
final class Artifacts {
    @Option(
            names = "--artifacts",
            split = ",",
            paramLabel = "GROUP:NAME:VERSION[^GROUP:NAME]",
            description = "Maven artifacts to add likewise, with their dependencies but for those after a ^.")
    private List<String> coordinates = new ArrayList<>();

    @Option(
            names = "--artifactRepositories",
            split = ",",
            paramLabel = "NAME^URL",
            description = "Repositories to ask before those in Maven's settings.")
    private List<String> repositories = new ArrayList<>();

    @Option(names = "--mavenLocalRepositoryDirectory", paramLabel = "FOLDER", description = "Where downloads are kept.")
    private String localRepository = "";

    @Option(names = "--proxyUrl", paramLabel = "URL", description = "The proxy for those downloads.")
    private String proxyUrl = "";

    @Option(names = "--proxyUsername", paramLabel = "NAME", description = "The proxy's user.")
    private String proxyUser = "";

    @Option(names = "--proxyPassword", paramLabel = "TEXT", description = "The proxy's password.")
    private String proxyPassword = "";

    /** The file of each artifact and of its dependencies, by coordinates. */
    Map<String, String> resolve() {
        if (given(coordinates).isEmpty()) {
            return Map.of();
        }
        System.err.println("Resolving " + String.join(", ", given(coordinates)));
        try {
            return new MavenResolver(
                            given(repositories),
                            localRepository.isEmpty() ? null : Path.of(localRepository),
                            proxyUrl.isEmpty()
                                    ? null
                                    : MavenResolver.proxy(URI.create(proxyUrl), proxyUser, proxyPassword))
                    .resolve(given(coordinates));
        } catch (IllegalArgumentException e) {
            throw new Refusal(e.getMessage() + ". See `storm help jar`.");
        }
    }

    private static List<String> given(List<String> values) {
        return values.stream()
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .toList();
    }
}
