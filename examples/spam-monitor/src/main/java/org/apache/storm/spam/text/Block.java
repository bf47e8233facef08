package org.apache.storm.spam.text;

import java.util.List;

/**
 * The tuple from a reader to an analyzer. Many lines share one, so that they share its acks and its transaction.
 *
 * @param lines one for each line of the span; empty for those in {@code rejections}
 */
public record Block(Span span, List<String> lines, List<Rejection> rejections) {}
