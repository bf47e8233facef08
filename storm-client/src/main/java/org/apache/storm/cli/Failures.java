package org.apache.storm.cli;

import java.io.PrintWriter;
import java.lang.reflect.InvocationTargetException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.InvalidTopologyException;
import org.apache.storm.generated.KeyAlreadyExistsException;
import org.apache.storm.generated.KeyNotFoundException;
import org.apache.storm.generated.NotAliveException;
import org.apache.storm.utils.BadSettingException;
import org.apache.storm.utils.NimbusLeaderNotFoundException;
import org.jspecify.annotations.Nullable;

/** Tells a refusal, which needs a sentence, from a fault in a program, which needs its stack trace. */
public final class Failures {
    private Failures() {}

    /** Prints the failure, and returns the exit status. */
    public static int report(Throwable failure, PrintWriter err) {
        Throwable shown = failure;
        while (shown instanceof InvocationTargetException && shown.getCause() != null) {
            shown = shown.getCause();
        }
        Optional<String> reason = reason(shown);
        if (reason.isEmpty()) {
            shown.printStackTrace(err);
        } else {
            err.println("storm: " + reason.get());
        }
        err.flush();
        return 1;
    }

    /** The sentence for the first refusal among a failure's causes. */
    static Optional<String> reason(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .map(Failures::refusal)
                .filter(Objects::nonNull)
                .findFirst();
    }

    private static @Nullable String refusal(Throwable cause) {
        if (cause instanceof InvalidTopologyException e) {
            return e.get_msg();
        } else if (cause instanceof AlreadyAliveException e) {
            return e.get_msg();
        } else if (cause instanceof AuthorizationException e) {
            return e.get_msg();
        } else if (cause instanceof NotAliveException e) {
            return e.get_msg() + ". `storm list` shows the topologies that are.";
        } else if (cause instanceof KeyNotFoundException e) {
            return "there is no such blob: " + e.get_msg() + ". `storm blobstore list` shows those that there are.";
        } else if (cause instanceof KeyAlreadyExistsException e) {
            return "there is such a blob already: " + e.get_msg() + ". `storm blobstore update` replaces it.";
        } else if (cause instanceof DRPCExecutionException e) {
            return "the DRPC request failed: " + e.get_msg();
        } else if (cause instanceof Refusal
                || cause instanceof BadSettingException
                || cause instanceof NimbusLeaderNotFoundException) {
            return cause.getMessage();
        }
        return null;
    }
}
