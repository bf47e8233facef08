package org.apache.storm.spam.text;

import java.util.List;

/** The tuple from an analyzer to a writer. Blank lines are in neither list. */
public record ParsedBlock(Span span, List<Sms> messages, List<Rejection> rejections) {}
