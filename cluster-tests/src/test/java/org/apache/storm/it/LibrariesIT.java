package org.apache.storm.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The libraries that daemons and workers really load, from the distribution's own folders. */
class LibrariesIT {
    private static final String SHADE = "org.apache.storm.shade.";

    @ParameterizedTest
    @ValueSource(strings = {"lib", "lib-worker"})
    void nettyAndZooKeeperNameTheirVersions(String folder) throws Exception {
        try (URLClassLoader loader = loader(folder)) {
            Map<?, ?> netty = (Map<?, ?>) loader.loadClass(SHADE + "io.netty.util.Version")
                    .getMethod("identify", ClassLoader.class)
                    .invoke(null, loader);
            assertThat(netty.keySet()).map(Object::toString).contains("netty-handler", "netty-transport");
            for (Object module : netty.values()) {
                assertAtLeast(module.getClass().getMethod("artifactVersion").invoke(module), "4.2.22");
            }
            assertAtLeast(call(loader, "org.apache.zookeeper.Version", "getVersion"), "3.10.0");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "org.apache.curator.framework.CuratorFramework, org.apache.curator/curator-framework, 5.9.0",
        "com.google.common.collect.Sets, com.google.guava/guava, 33.8.0",
        "net.minidev.json.JSONValue, net.minidev/json-smart, 2.6.1",
        "org.apache.commons.io.FileUtils, commons-io/commons-io, 2.22.0",
        "org.jctools.queues.MpscArrayQueue, org.jctools/jctools-core, 4.0.7"
    })
    void aShadedLibraryIsRecent(String type, String artifact, String least) throws Exception {
        try (ZipFile jar = new ZipFile(jarOf("lib-worker", SHADE + type).toFile())) {
            Properties described = new Properties();
            described.load(jar.getInputStream(jar.getEntry("META-INF/maven/" + artifact + "/pom.properties")));
            assertAtLeast(described.get("version"), least);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "lib-worker, org.apache.logging.log4j.core.Logger, 2.26.1",
        "lib-worker, org.slf4j.Logger, 2.0.20",
        "lib-worker, org.bouncycastle.asn1.ASN1Object, 1.87",
        "lib-worker, com.codahale.metrics.Gauge, 4.2.40",
        "lib, org.apache.logging.log4j.core.Logger, 2.26.1",
        "lib, com.fasterxml.jackson.core.JsonParser, 2.23.1",
        "lib, com.fasterxml.jackson.databind.ObjectMapper, 2.23.1",
        "lib, com.google.common.collect.Sets, 33.8.0",
        "lib, org.apache.commons.lang3.ClassUtils, 3.22.0"
    })
    void anUnshadedLibraryIsRecent(String folder, String type, String least) throws Exception {
        assertAtLeast(jarOf(folder, type).getFileName().toString().replaceFirst("^.*?-(?=\\d+\\.)", ""), least);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lib", "lib-worker"})
    void noSecondJarHoldsAShadedClassOrTheSameLibraryInTheOpen(String folder) throws IOException {
        List<String> classes = new ArrayList<>();
        for (Path jar : jars(folder)) {
            classes.addAll(classesIn(jar));
        }
        assertThat(classes)
                .noneMatch(name -> name.matches("(io/netty|org/apache/(zookeeper|curator|thrift))/.*"))
                .filteredOn(name -> name.startsWith("org/apache/storm/"))
                .doesNotHaveDuplicates();
    }

    @Test
    void everyShadedClassIsOutOfATopologysWay() throws Exception {
        assertThat(classesIn(jarOf("lib-worker", SHADE + "io.netty.util.Version")))
                .allMatch(name -> name.matches("org/apache/storm/(shade|thrift)/.*"));
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void nettyFindsItsNativeLibraries() throws Exception {
        try (URLClassLoader loader = loader("lib-worker")) {
            assertThat(call(loader, "io.netty.handler.ssl.OpenSsl", "unavailabilityCause"))
                    .isNull();
            assertThat(call(loader, "io.netty.channel.epoll.Epoll", "unavailabilityCause"))
                    .isNull();
        }
    }

    private static void assertAtLeast(Object version, String least) {
        assertThat(Arrays.compare(numbers(version.toString()), numbers(least)))
                .as("%s is at least %s", version, least)
                .isNotNegative();
    }

    private static int[] numbers(String version) {
        return Pattern.compile("\\D+")
                .splitAsStream(version)
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    private static Object call(ClassLoader loader, String shadedType, String method) throws Exception {
        return loader.loadClass(SHADE + shadedType).getMethod(method).invoke(null);
    }

    private static Path jarOf(String folder, String type) throws Exception {
        try (URLClassLoader loader = loader(folder)) {
            return Path.of(loader.loadClass(type)
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        }
    }

    private static List<String> classesIn(Path jar) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            return zip.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> name.endsWith(".class"))
                    .toList();
        }
    }

    private static URLClassLoader loader(String folder) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (Path jar : jars(folder)) {
            urls.add(jar.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    private static List<Path> jars(String folder) throws IOException {
        try (Stream<Path> files = Files.list(Shell.DISTRIBUTION.resolve(folder))) {
            return files.toList();
        }
    }
}
