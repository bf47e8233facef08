package org.apache.storm.perf;

/** Says on standard error how far a run is: in one line on a terminal, and in a few lines elsewhere. */
public final class Progress {
    private static final String ERASE_LINE = "\r\033[K";
    private static final int SECONDS_PER_LOG_LINE = 10;

    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal() needs JDK 22.
    private final boolean terminal = System.console() != null;

    private final String step;
    private String last = "";

    public Progress(String step) {
        this.step = step;
    }

    public void show(String state) {
        if (!state.equals(last)) {
            last = state;
            System.err.print(terminal ? ERASE_LINE + step + ": " + state : step + ": " + state + "\n");
        }
    }

    /** Shows a last state, which stays. */
    public void finish(String state) {
        clear();
        System.err.println(step + ": " + state);
    }

    void showSeconds(long elapsed, int total) {
        long shown = terminal ? elapsed : elapsed - elapsed % SECONDS_PER_LOG_LINE;
        show(elapsed > total ? "draining" : shown + " of " + total + " s");
    }

    void clear() {
        System.err.print(terminal ? ERASE_LINE : "");
    }
}
