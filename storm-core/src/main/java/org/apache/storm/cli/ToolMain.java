package org.apache.storm.cli;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.ParseException;

/** Runs a {@link Tool}. Its code is not the user's, so a failure is a message and never a stack trace. */
public final class ToolMain {
    private static boolean failed;

    private ToolMain() {}

    /** For the hooks in commands that report a failure and then go on. */
    public static void markFailed() {
        failed = true;
    }

    /** The first argument names the tool; the rest are its own. */
    public static void main(String[] args) throws ReflectiveOperationException {
        Tool tool = Tool.valueOf(args[0]);
        try {
            ClientMain.invoke(tool.mainClass, Arrays.copyOfRange(args, 1, args.length));
        } catch (InvocationTargetException e) {
            Throwable failure = e.getTargetException();
            System.err.println("storm: " + Failures.reason(failure).orElseGet(() -> explain(failure, tool)));
            markFailed();
        }
        System.exit(failed ? 1 : 0);
    }

    private static String explain(Throwable failure, Tool tool) {
        String messages = Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(link -> !String.valueOf(link.getCause()).equals(link.getMessage()) || link.getCause() == null)
                .map(link -> Objects.toString(link.getMessage(), link.toString()))
                .distinct()
                .collect(Collectors.joining(": "));
        boolean mistyped = failure instanceof ParseException
                || failure instanceof IllegalArgumentException
                || (failure.getClass() == RuntimeException.class
                        && failure.getCause() == null
                        && !messages.startsWith("Failed"));
        return mistyped ? messages + "\nusage: " + tool.usage() : messages;
    }
}
