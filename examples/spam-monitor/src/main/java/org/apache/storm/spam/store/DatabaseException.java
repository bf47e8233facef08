package org.apache.storm.spam.store;

/** The database did not do what was asked, or it is not known whether it did. Trying again is always safe. */
public final class DatabaseException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DatabaseException(String message) {
        super(message);
    }

    DatabaseException(String message, Throwable cause) {
        super(message, cause);
    }
}
