package org.apache.storm.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Adds the subcommands that come from tables: the daemons, the tools, and stock's commands that are not here. */
final class Subcommands {
    private static final String FROM_STOCK = "Run it from a stock Storm 2.8 install with the same storm.yaml";

    private static final Map<String, String> NOT_SHIPPED = Map.of(
            "logviewer",
            FROM_STOCK + ", or read the workers' logs in logs/workers-artifacts.",
            "shell",
            "Put the scripts under resources/ in a jar, with a ShellBolt or ShellSpout, and use `storm jar`.",
            "sql",
            FROM_STOCK + ".",
            "repl",
            "Use jshell --class-path \"$(storm server_classpath)\".");

    private Subcommands() {}

    static void addTo(CommandLine line, StormCli cli) {
        for (Daemon daemon : Daemon.values()) {
            CommandSpec spec = CommandSpec.wrapWithoutInspection((Runnable) () -> cli.daemon(daemon));
            spec.usageMessage().description(daemon.description);
            line.addSubcommand(daemon.label, withHelp(spec));
        }
        for (Tool tool : Tool.values()) {
            CommandSpec spec = takingAnything(arguments -> cli.tool(tool, arguments));
            spec.usageMessage()
                    .description(tool.description)
                    .customSynopsis(tool.usage().replace(" | ", "%n    | "));
            line.addSubcommand(tool.label(), withHelp(spec));
        }
        NOT_SHIPPED.forEach((name, instead) -> {
            CommandSpec spec = takingAnything(arguments -> {
                throw new Refusal("this distribution has no `" + name + "`. " + instead);
            });
            spec.usageMessage().hidden(true).description("Not in this distribution.");
            line.addSubcommand(name, spec);
        });
    }

    private static CommandSpec takingAnything(Consumer<List<String>> action) {
        PositionalParamSpec rest = PositionalParamSpec.builder()
                .type(List.class)
                .auxiliaryTypes(String.class)
                .index("0..*")
                .arity("0..*")
                .hidden(true)
                .build();
        CommandSpec spec =
                CommandSpec.wrapWithoutInspection((Runnable) () -> action.accept(new ArrayList<>(rest.stringValues())));
        // `--` is for the class to read, too.
        spec.parser().unmatchedOptionsArePositionalParams(true).endOfOptionsDelimiter("\0");
        return spec.addPositional(rest);
    }

    private static CommandSpec withHelp(CommandSpec spec) {
        return spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Shows this help.")
                .build());
    }
}
