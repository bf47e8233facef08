package org.apache.storm.utils;

/** A setting has a value that is not allowed. The message names the key and what is allowed. */
public final class BadSettingException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    public BadSettingException(String message) {
        super(message);
    }

    public BadSettingException(String message, Throwable cause) {
        super(message, cause);
    }
}
