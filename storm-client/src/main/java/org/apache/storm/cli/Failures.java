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
        return switch (cause) {
            case InvalidTopologyException e -> e.get_msg();
            case AlreadyAliveException e -> e.get_msg();
            case AuthorizationException e -> e.get_msg();
            case NotAliveException e -> e.get_msg() + ". `storm list` shows the topologies that are.";
            case KeyNotFoundException e ->
                "there is no such blob: " + e.get_msg() + ". `storm blobstore list` shows those that there are.";
            case KeyAlreadyExistsException e ->
                "there is such a blob already: " + e.get_msg() + ". `storm blobstore update` replaces it.";
            case DRPCExecutionException e -> "the DRPC request failed: " + e.get_msg();
            case Refusal _, BadSettingException _, NimbusLeaderNotFoundException _ -> cause.getMessage();
            default -> null;
        };
    }
}
