package org.apache.storm.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Collects the command line of another JVM of the JDK that runs this one. */
final class JavaCommand {
    private final List<String> options = new ArrayList<>();
    private final List<String> classpath = new ArrayList<>();

    JavaCommand option(String option) {
        options.add(option);
        return this;
    }

    JavaCommand property(String name, Object value) {
        return option("-D" + name + "=" + value);
    }

    JavaCommand classpath(Object entry) {
        classpath.add(entry.toString());
        return this;
    }

    List<String> run(String mainClass, List<String> arguments) {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.addAll(options);
        words.addAll(List.of("-cp", String.join(File.pathSeparator, classpath), mainClass));
        words.addAll(arguments);
        return words;
    }
}
