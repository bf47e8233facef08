package org.apache.storm.utils;

import java.util.List;

/** A submitter names the strategy, and Nimbus constructs it. */
final class SchedulerStrategies {
    /** By name, because it is in storm-server. */
    private static final String STRATEGY = "org.apache.storm.scheduler.resource.strategies.scheduling.IStrategy";

    private SchedulerStrategies() {}

    /** Refuses any other kind of class, before a line of it has run. */
    static void requireStrategy(String name) {
        ClassLoader loader = SchedulerStrategies.class.getClassLoader();
        try {
            if (Class.forName(STRATEGY, false, loader).isAssignableFrom(Class.forName(name, false, loader))) {
                return;
            }
        } catch (ClassNotFoundException | LinkageError e) {
            throw new IllegalArgumentException("The strategy " + name + " is not on Nimbus's classpath.", e);
        }
        throw new DisallowedStrategyException(name, List.of("any implementation of " + STRATEGY));
    }
}
