package org.apache.storm.spam.text;

/**
 * Where some consecutive lines come from. A line's identity is its file's id and its number.
 *
 * @param again whether any of them may have been sent before
 * @param unterminated whether this is a file's last line alone, which has no line break and may still grow
 */
public record Span(
        String fileId,
        String folder,
        String fileName,
        long firstLine,
        long lastLine,
        boolean again,
        boolean unterminated) {}
