package org.apache.storm.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.jitter.JitterSettings;
import org.apache.storm.shade.org.yaml.snakeyaml.Yaml;
import org.apache.storm.shade.org.yaml.snakeyaml.error.MarkedYAMLException;
import org.apache.storm.shade.org.yaml.snakeyaml.error.YAMLException;
import org.apache.storm.shade.org.yaml.snakeyaml.nodes.MappingNode;
import org.apache.storm.shade.org.yaml.snakeyaml.nodes.Node;
import org.apache.storm.shade.org.yaml.snakeyaml.nodes.NodeTuple;
import org.apache.storm.shade.org.yaml.snakeyaml.nodes.ScalarNode;
import org.apache.storm.shade.org.yaml.snakeyaml.reader.ReaderException;
import org.apache.storm.utils.BindAddress;
import org.apache.storm.utils.Utils;
import org.apache.storm.validation.ConfigValidation;
import org.jspecify.annotations.Nullable;

/**
 * The settings as a command will see them. Reading them first lets a mistake be named with its file and line.
 *
 * @param conf Storm's defaults, then the file, then {@code -c}
 * @param properties the system properties through which another JVM finds the same
 * @param origins where each setting that is not a default was given
 */
record Settings(Map<String, Object> conf, Map<String, String> properties, Map<String, String> origins) {
    static final String FILE_NAME = "storm.yaml";
    static final String FILE_PROPERTY = "storm.conf.file";
    private static final String OPTIONS_PROPERTY = "storm.options";

    /** {@code configFile} is the one given with {@code --config}: a path, or a name in {@code confDir}. */
    static Settings read(Path confDir, @Nullable Path configFile, Map<String, String> overrides) {
        Path file = confDir.resolve(FILE_NAME);
        if (configFile != null) {
            // Absolute, because workers inherit it and run in another folder.
            file = (Files.exists(configFile) ? configFile : confDir.resolve(configFile)).toAbsolutePath();
        }
        Map<String, String> origins = new HashMap<>();
        Map<String, Object> conf = Utils.readDefaultConfig();
        if (configFile != null || Files.exists(file)) {
            conf.putAll(parse(file, origins));
        }
        if (configFile != null && origins.isEmpty()) {
            throw new Refusal(file + " holds no settings. Add one, or leave --config out.");
        }

        String options = overrides.entrySet().stream()
                .map(setting -> URLEncoder.encode(setting.getKey() + "=" + setting.getValue(), UTF_8))
                .collect(Collectors.joining(","));
        System.setProperty(OPTIONS_PROPERTY, options);
        conf.putAll(Utils.readCommandLineOpts());
        overrides.keySet().forEach(key -> origins.put(key, "-c"));
        BindAddress.advertise(conf);
        return new Settings(
                conf,
                Map.of(OPTIONS_PROPERTY, options, FILE_PROPERTY, configFile == null ? "" : file.toString()),
                origins);
    }

    /** Checks all values, as a daemon or one of Storm's commands will. */
    Settings checked() {
        check(ConfigValidation.getConfigClasses(), false);
        return this;
    }

    /** Checks the values that a submission will. A class that they name may be in the topology's jar. */
    Settings checkedForTopology() {
        check(List.of(Config.class), true);
        return this;
    }

    private void check(List<Class<?>> keyClasses, boolean classesMayBeMissing) {
        origins.forEach((key, origin) -> {
            Map<String, Object> setting = Collections.singletonMap(key, conf.get(key));
            try {
                ConfigValidation.validateFields(setting, keyClasses);
                JitterSettings.validate(setting);
            } catch (RuntimeException e) {
                if (!(e.getCause() instanceof ClassNotFoundException missing)) {
                    throw new Refusal(origin + ": correct the value of " + key + ". " + e.getMessage());
                } else if (!classesMayBeMissing) {
                    throw new Refusal(origin + ": " + key + " names the class " + missing.getMessage()
                            + ", which is in no jar. Correct the name, or put its jar into extlib-daemon.");
                }
            }
        });
    }

    private static Map<String, Object> parse(Path file, Map<String, String> origins) {
        try {
            Node root = new Yaml().compose(new StringReader(new String(Files.readAllBytes(file), UTF_8)));
            if (root instanceof MappingNode settings) {
                for (NodeTuple setting : settings.getValue()) {
                    if (setting.getKeyNode() instanceof ScalarNode key) {
                        origins.put(
                                key.getValue(), place(file, key.getStartMark().getLine()));
                    }
                }
            } else if (root != null
                    && !(root instanceof ScalarNode text && text.getValue().isEmpty())) {
                throw new Refusal(place(file, root.getStartMark().getLine())
                        + ": this is not a setting. Write `key: value`, with a space after the colon.");
            }
            return Utils.findAndReadConfigFile(file.toString(), false);
        } catch (MarkedYAMLException e) {
            // Not the exception's own text, which quotes the line: that may hold a password.
            String within = e.getContext() == null || e.getContextMark() == null
                    ? ""
                    : ", " + e.getContext() + " from line "
                            + (e.getContextMark().getLine() + 1);
            throw new Refusal(place(file, e.getProblemMark().getLine()) + ": " + e.getProblem() + within
                    + ". Correct the YAML there.");
        } catch (ReaderException e) {
            throw new Refusal(file + " holds a character that YAML forbids. Save it as plain text in UTF-8.");
        } catch (IOException | YAMLException e) {
            throw new Refusal("cannot read the settings in " + file + ". Check the path and the file. (" + e + ")");
        }
    }

    private static String place(Path file, int lineFromZero) {
        return file + ":" + (lineFromZero + 1);
    }
}
