package org.apache.storm.cli;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.context.Runtimes;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.graph.Exclusion;
import org.eclipse.aether.repository.Proxy;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.util.artifact.JavaScopes;
import org.eclipse.aether.util.filter.DependencyFilterUtils;
import org.eclipse.aether.util.repository.AuthenticationBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Resolves artifacts as Maven would, with the mirrors and credentials in the user's settings.xml.
 *
 * @param repositories each as {@code name^url}
 */
record MavenResolver(
        List<String> repositories,
        @Nullable Path localRepository,
        @Nullable Proxy proxy) {

    static Proxy proxy(URI url, String user, String password) {
        if (url.getHost() == null || url.getPort() < 0) {
            throw new IllegalArgumentException("--proxyUrl must have the form http://HOST:PORT");
        }
        AuthenticationBuilder login =
                new AuthenticationBuilder().addUsername(user).addPassword(password);
        return new Proxy(url.getScheme(), url.getHost(), url.getPort(), user.isEmpty() ? null : login.build());
    }

    /** The file of each artifact and of all that it needs at run time, by coordinates. */
    Map<String, String> resolve(List<String> coordinates) {
        List<Dependency> wanted =
                coordinates.stream().map(MavenResolver::dependency).toList();
        ContextOverrides overrides = ContextOverrides.create()
                .withUserSettings(true)
                .withLocalRepositoryOverride(localRepository)
                .repositories(
                        repositories.stream().map(MavenResolver::repository).toList())
                // The user's own first, so that a public artifact of the same name cannot stand in for a private one.
                .addRepositoriesOp(ContextOverrides.AddRepositoriesOp.PREPEND)
                .build();
        try (Context maven = Runtimes.INSTANCE.getRuntime().create(overrides)) {
            DefaultRepositorySystemSession session =
                    new DefaultRepositorySystemSession(maven.repositorySystemSession());
            List<RemoteRepository> remotes = new ArrayList<>(maven.remoteRepositories());
            // Central comes last. The settings' mirrors apply to it, and an earlier entry of that name wins.
            remotes.add(ContextOverrides.CENTRAL);
            remotes = new ArrayList<>(maven.repositorySystem().newResolutionRepositories(session, remotes));
            if (proxy != null) {
                session.setProxySelector(remote -> proxy);
                remotes.replaceAll(remote ->
                        new RemoteRepository.Builder(remote).setProxy(proxy).build());
            }
            DependencyRequest request = new DependencyRequest(
                    new CollectRequest(wanted, List.of(), remotes),
                    DependencyFilterUtils.classpathFilter(JavaScopes.RUNTIME));
            Map<String, String> files = new LinkedHashMap<>();
            for (ArtifactResult found : maven.repositorySystem()
                    .resolveDependencies(session, request)
                    .getArtifactResults()) {
                files.put(
                        found.getArtifact().toString(),
                        found.getArtifact().getFile().getAbsolutePath());
            }
            return files;
        } catch (DependencyResolutionException e) {
            throw new Refusal(e.getMessage() + ". Check the coordinates, --artifactRepositories and --proxyUrl.");
        }
    }

    private static Dependency dependency(String text) {
        List<String> parts = List.of(text.split("\\^", -1));
        List<Exclusion> exclusions = new ArrayList<>();
        for (String excluded : parts.subList(1, parts.size())) {
            String[] names = (excluded + ":*:*:*").split(":", -1);
            exclusions.add(new Exclusion(names[0], names[1], names[2], names[3]));
        }
        return new Dependency(new DefaultArtifact(parts.get(0)), JavaScopes.COMPILE, false, exclusions);
    }

    private static RemoteRepository repository(String text) {
        String[] nameAndUrl = text.split("\\^", 2);
        if (nameAndUrl.length < 2) {
            throw new IllegalArgumentException("each of --artifactRepositories must have the form NAME^URL");
        }
        return new RemoteRepository.Builder(nameAndUrl[0], "default", nameAndUrl[1]).build();
    }
}
