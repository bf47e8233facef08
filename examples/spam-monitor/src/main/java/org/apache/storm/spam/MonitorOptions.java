package org.apache.storm.spam;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.storm.cli.Refusal;
import org.apache.storm.spam.files.LineBreaks;
import org.apache.storm.spam.files.ReadSettings;
import org.apache.storm.spam.text.Blanks;
import org.apache.storm.spam.text.Keywords;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The settings that {@code scan} and a cluster share. */
public final class MonitorOptions {
    private static final List<String> DEFAULT_KEYWORDS = List.of("racketeer", "Bad");

    @Parameters(paramLabel = "DIR", description = "Holds one folder for each province.")
    private Path directory;

    @Option(names = "--provinces", split = ",", paramLabel = "NAME", description = "Only these folders of DIR.")
    private List<String> provinces = new ArrayList<>();

    @Option(
            names = "--keywords",
            split = "[,，]",
            splitSynopsisLabel = ",",
            paramLabel = "WORD",
            description = "In place of racketeer and Bad.")
    private @Nullable List<String> keywords;

    @Option(names = "--keywords-file", paramLabel = "FILE", description = "The same, one on each line, in UTF-8.")
    private @Nullable Path keywordsFile;

    @Option(names = "--encoding", paramLabel = "NAME", description = "Of the input files (${DEFAULT-VALUE}).")
    private String encoding = StandardCharsets.UTF_8.name();

    @Option(names = "--reject-undecodable", description = "Rejects a line that does not decode, and goes on.")
    private boolean rejectUndecodable;

    @Option(
            names = "--quiet-seconds",
            paramLabel = "N",
            description = "A line without a line break counts once its file has been unchanged for so long"
                    + " (${DEFAULT-VALUE}).")
    private int quietSeconds = 5;

    @Option(names = "--batch-lines", paramLabel = "N", description = "Lines in a tuple, at most (${DEFAULT-VALUE}).")
    private int batchLines = 2000;

    @Option(names = "--analyzers", paramLabel = "N", description = "Executors that parse (${DEFAULT-VALUE}).")
    private int analyzers = 2;

    @Option(names = "--writers", paramLabel = "N", description = "Executors that match and store (${DEFAULT-VALUE}).")
    private int writers = 2;

    public Path directory() {
        if (!Files.isDirectory(directory)) {
            throw new Refusal("there is no folder " + directory + ". Name the one that holds the provinces' folders.");
        }
        return directory.toAbsolutePath().normalize();
    }

    /** {@code own} is a folder of ours, which is no province even if it lies among them. */
    public List<Path> folders(@Nullable Path own) {
        Path parent = directory();
        List<Path> all;
        try (Stream<Path> entries = Files.list(parent)) {
            all = entries.filter(entry -> Files.isDirectory(entry) && !entry.equals(own))
                    .filter(entry -> !name(entry).startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new Refusal("cannot list " + parent + ". Check its permissions. (" + e + ")");
        }
        if (all.isEmpty()) {
            throw new Refusal(parent + " holds no province folder. Files belong in folders such as "
                    + parent.resolve("591") + "; if this is one, name the folder above it.");
        }
        List<String> wanted = provinces.stream().map(Blanks::strip).toList();
        for (String province : wanted) {
            if (all.stream().noneMatch(folder -> name(folder).equals(province))) {
                throw new Refusal("there is no folder " + province + " in " + parent + ". Correct --provinces.");
            }
        }
        return all.stream()
                .filter(folder -> wanted.isEmpty() || wanted.contains(name(folder)))
                .toList();
    }

    List<String> keywords() {
        if (keywords == null && keywordsFile == null) {
            return DEFAULT_KEYWORDS;
        }
        List<String> all = Stream.concat(
                        keywords == null ? Stream.empty() : keywords.stream(),
                        keywordsFile == null ? Stream.empty() : read(keywordsFile).stream())
                .map(Blanks::strip)
                .filter(keyword -> !keyword.isEmpty())
                .distinct()
                .toList();
        if (all.isEmpty()) {
            throw new Refusal("the list of keywords is empty, so nothing would match. Give at least one.");
        } else if (all.stream().anyMatch(keyword -> keyword.length() > Keywords.MAX_LENGTH)) {
            throw new Refusal(
                    "a keyword is longer than " + Keywords.MAX_LENGTH + " characters. Give one on each line.");
        }
        return all;
    }

    ReadSettings reading(boolean once) {
        return new ReadSettings(
                charset().name(),
                rejectUndecodable,
                Duration.ofSeconds(atLeast(0, "--quiet-seconds", quietSeconds)),
                atLeast(1, "--batch-lines", batchLines),
                once);
    }

    int analyzers() {
        return atLeast(1, "--analyzers", analyzers);
    }

    int writers() {
        return atLeast(1, "--writers", writers);
    }

    static int atLeast(int least, String option, int value) {
        if (value < least) {
            throw new Refusal(option + " must be at least " + least + ", not " + value + ".");
        }
        return value;
    }

    static String name(Path folder) {
        return String.valueOf(folder.getFileName());
    }

    private Charset charset() {
        Charset charset;
        try {
            charset = Charset.forName(encoding);
        } catch (IllegalArgumentException e) {
            throw new Refusal("--encoding " + encoding + " is not known. Give a name such as UTF-8, GBK or GB18030.");
        }
        if (!LineBreaks.canBeFoundIn(charset)) {
            throw new Refusal("--encoding " + encoding + " cannot be read from the middle of a file. Name one with a"
                    + " fixed byte order, such as UTF-16LE, which Windows writes, or UTF-16BE.");
        }
        return charset;
    }

    private static List<String> read(Path file) {
        try {
            return Files.readAllLines(file);
        } catch (CharacterCodingException e) {
            throw new Refusal("--keywords-file " + file + " is not valid UTF-8. Save it as UTF-8.");
        } catch (IOException e) {
            throw new Refusal("cannot read --keywords-file " + file + ". Check its name and permissions.");
        }
    }
}
