package org.apache.storm.perf;

import java.util.Arrays;
import java.util.concurrent.Callable;
import org.apache.storm.cli.Failures;
import org.apache.storm.perf.topology.Policy;
import org.apache.storm.perf.topology.Scenario;
import picocli.CommandLine;

/** What the benchmark's programs have in common. */
public final class Programs {
    private Programs() {}

    /** Runs the command. It ends the JVM only on failure, since {@code storm local} has a cluster to close. */
    public static void run(Callable<Integer> command, String[] args) {
        int status = parser(command).execute(args);
        if (status != 0) {
            System.exit(status);
        }
    }

    static CommandLine parser(Callable<Integer> command) {
        return new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .registerConverter(Policy.class, text -> named(Policy.values(), text))
                .registerConverter(Scenario.class, text -> named(Scenario.values(), text))
                .setExecutionExceptionHandler(
                        (failure, line, parsed) -> isExiting() ? 0 : Failures.report(failure, line.getErr()));
    }

    /** After Ctrl-C the work in hand fails, which is no news. The JVM only says so by refusing to change its hooks. */
    private static boolean isExiting() {
        try {
            Runtime.getRuntime().removeShutdownHook(new Thread(() -> {}));
            return false;
        } catch (IllegalStateException e) {
            return true;
        }
    }

    private static <T> T named(T[] values, String text) {
        return Arrays.stream(values)
                .filter(value -> value.toString().equalsIgnoreCase(text.replace('_', '-')))
                .findAny()
                .orElseThrow(() -> new CommandLine.TypeConversionException(
                        "expected one of " + Arrays.toString(values) + " but was '" + text + "'"));
    }
}
