package net.example.stranger;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The markers whose code has run. */
public final class Marks {
    public static final Set<Class<?>> RUN = ConcurrentHashMap.newKeySet();

    private Marks() {}
}
