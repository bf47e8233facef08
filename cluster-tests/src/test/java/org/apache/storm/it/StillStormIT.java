package org.apache.storm.it;

import static org.assertj.core.api.Assertions.assertThat;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.JApiClass;
import java.io.IOException;
import java.io.ObjectStreamClass;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** Our jars beside the stock ones from Maven Central. */
class StillStormIT {
    private static final String MODULES = "org.apache.storm.it.Jars#MODULES";

    @ParameterizedTest
    @FieldSource(MODULES)
    void japicmpFindsNoBreak(String module) throws IOException {
        JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
        // The page's classes extend those of libraries that only it has.
        try (Stream<Path> libraries = Files.list(Shell.DISTRIBUTION.resolve("lib-tools/ui"))) {
            libraries.map(Path::toString).forEach(options.getClassPathEntries()::add);
        }
        List<JApiClass> classes = new JarArchiveComparator(options)
                .compare(
                        new JApiCmpArchive(Jars.stock(module).toFile(), "stock"),
                        new JApiCmpArchive(Jars.ours(module).toFile(), "ours"));
        assertThat(classes).hasSizeGreaterThan(20);
        assertThat(classes)
                .filteredOn(type -> type.getOldClass().isPresent())
                .filteredOn(type -> !type.isBinaryCompatible() || !type.isSourceCompatible())
                .extracting(JApiClass::getFullyQualifiedName)
                .isEmpty();
    }

    @ParameterizedTest
    @FieldSource(MODULES)
    void storedObjectsAndLambdasStillLoad(String module) throws Exception {
        List<URL> jars = new ArrayList<>();
        for (String each : Jars.MODULES) {
            jars.add(Jars.stock(each).toUri().toURL());
        }
        try (Stream<Path> libraries = Files.list(Shell.DISTRIBUTION.resolve("lib"))) {
            for (Path library : libraries.toList()) {
                jars.add(library.toUri().toURL());
            }
        }
        try (URLClassLoader stock =
                new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            List<Class<?>> written = new ArrayList<>();
            for (String name : changed(module)) {
                written.add(Class.forName(name, false, stock));
            }
            // Each compiler makes its own helpers for switches.
            written.removeIf(Class::isSynthetic);
            assertThat(written)
                    .isNotEmpty()
                    .allSatisfy(type -> assertThat(storedForm(Class.forName(
                                    type.getName(), false, getClass().getClassLoader())))
                            .as(type.getName())
                            .containsAll(storedForm(type)));
        }
    }

    /** What a serialized object may name: the class's serialVersionUID, and its serializable lambdas. */
    private static List<String> storedForm(Class<?> type) {
        ObjectStreamClass described = type.isInterface() ? null : ObjectStreamClass.lookup(type);
        return Stream.concat(
                        Stream.of(described == null ? "no objects" : "UID " + described.getSerialVersionUID()),
                        Stream.of(type.getDeclaredMethods())
                                .map(Method::getName)
                                .filter(name -> name.matches("lambda\\$.*\\$.*\\$\\d+")))
                .toList();
    }

    /** Stock's classes that differ in our jar, or are missing from it. */
    private static Set<String> changed(String module) throws IOException {
        Map<String, byte[]> stock = classes(Jars.stock(module));
        Map<String, byte[]> ours = classes(Jars.ours(module));
        stock.entrySet().removeIf(type -> Arrays.equals(type.getValue(), ours.get(type.getKey())));
        return stock.keySet();
    }

    private static Map<String, byte[]> classes(Path jar) throws IOException {
        Map<String, byte[]> classes = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().endsWith(".class")) {
                    classes.put(
                            className(entry.getName()),
                            zip.getInputStream(entry).readAllBytes());
                }
            }
        }
        return classes;
    }

    private static String className(String path) {
        return path.substring(0, path.lastIndexOf('.')).replace('/', '.');
    }
}
