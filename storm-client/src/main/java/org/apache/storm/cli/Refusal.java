package org.apache.storm.cli;

/** A command cannot go on. The message gives the cause and the remedy, so no stack trace is shown. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public Refusal(String message) {
        super(message);
    }
}
