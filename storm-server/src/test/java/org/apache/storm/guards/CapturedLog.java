package org.apache.storm.guards;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;

/** All that Storm logs at any level while this is open, but for the libraries inside it. */
final class CapturedLog implements AutoCloseable {
    private static final String STORM = "org.apache.storm";
    private static final String LIBRARIES = STORM + ".shade";

    private final StringBuffer text = new StringBuffer();
    private final LoggerContext context = LoggerContext.getContext(false);

    CapturedLog() {
        AbstractAppender appender = new AbstractAppender("captured", null, null, false, Property.EMPTY_ARRAY) {
            @Override
            public void append(LogEvent event) {
                text.append(event.getMessage().getFormattedMessage()).append('\n');
            }
        };
        appender.start();
        LoggerConfig storm = new LoggerConfig(STORM, Level.ALL, false);
        storm.addAppender(appender, Level.ALL, null);
        context.getConfiguration().addLogger(STORM, storm);
        context.getConfiguration().addLogger(LIBRARIES, new LoggerConfig(LIBRARIES, Level.WARN, true));
        context.updateLoggers();
    }

    String text() {
        return text.toString();
    }

    @Override
    public void close() {
        context.getConfiguration().removeLogger(LIBRARIES);
        context.getConfiguration().removeLogger(STORM);
        context.updateLoggers();
    }
}
