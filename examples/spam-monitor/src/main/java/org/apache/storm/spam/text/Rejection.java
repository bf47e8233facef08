package org.apache.storm.spam.text;

/** A line that is not a message, and why. */
public record Rejection(long line, String reason, String text) implements Parsed {}
