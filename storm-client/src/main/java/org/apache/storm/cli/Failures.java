package org.apache.storm.cli;

import java.io.PrintWriter;
import java.lang.reflect.InvocationTargetException;
import org.apache.storm.generated.AlreadyAliveException;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.InvalidTopologyException;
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
        String reason = null;
        for (Throwable cause = shown; cause != null && reason == null; cause = cause.getCause()) {
            reason = refusal(cause);
        }
        if (reason == null) {
            shown.printStackTrace(err);
        } else {
            err.println("storm: " + reason);
        }
        err.flush();
        return 1;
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
        } else if (cause instanceof Refusal
                || cause instanceof BadSettingException
                || cause instanceof NimbusLeaderNotFoundException) {
            return cause.getMessage();
        }
        return null;
    }
}
