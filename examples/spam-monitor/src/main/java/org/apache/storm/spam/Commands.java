package org.apache.storm.spam;

import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import org.apache.storm.cli.Failures;
import org.apache.storm.cli.Refusal;
import org.apache.storm.spam.store.DatabaseException;
import org.apache.storm.spam.text.Printable;
import picocli.CommandLine;

/** Runs a command, and turns what it refuses into one sentence and an exit status. */
public final class Commands {
    private Commands() {}

    public static int run(Callable<Integer> command, String... arguments) {
        return new CommandLine(command)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((thrown, line, parsed) -> {
                    Throwable failure = thrown instanceof ExecutionException && thrown.getCause() != null
                            ? thrown.getCause()
                            : thrown;
                    if (failure instanceof Refusal || failure instanceof DatabaseException) {
                        String message = Printable.of(String.valueOf(failure.getMessage()));
                        line.getErr().println(line.getCommandName() + ": " + message);
                        return 1;
                    }
                    return Failures.report(failure, line.getErr());
                })
                .execute(arguments);
    }
}
