package org.apache.storm.spam.files;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** When to look at a folder again, when to stop looking, and which files are quiet. */
final class Pace {
    static final Duration INTERVAL = Duration.ofMillis(500);

    private final ReadSettings settings;
    private final InstantSource clock;
    private Map<FileEntry, Instant> unchangedSince = Map.of();
    private Instant nextLook = Instant.MIN;
    private Instant lastLook = Instant.MIN;
    private @Nullable Instant secondLook;

    Pace(ReadSettings settings, InstantSource clock) {
        this.settings = settings;
        this.clock = clock;
    }

    boolean isTimeToLook() {
        Instant now = clock.instant();
        return !now.isBefore(nextLook) || now.isBefore(lastLook);
    }

    /**
     * A single run looks twice, to learn which files have gone. It then waits for unfinished files, but no longer than
     * it takes one that nobody writes to become quiet.
     */
    boolean hasLookedEnough(boolean unfinished) {
        return settings.once()
                && secondLook != null
                && (!unfinished || lastLook.isAfter(secondLook.plus(settings.quiet())));
    }

    void looked(List<FileEntry> entries) {
        boolean first = lastLook.equals(Instant.MIN);
        lastLook = clock.instant();
        nextLook = first && settings.once() ? lastLook : lastLook.plus(INTERVAL);
        if (!first && secondLook == null) {
            secondLook = lastLook;
        }
        Map<FileEntry, Instant> since = new HashMap<>();
        for (FileEntry entry : entries) {
            // A time in the future comes from another host's clock. Then only watching tells.
            Instant modified = Instant.EPOCH.plusNanos(entry.modified());
            since.put(entry, unchangedSince.getOrDefault(entry, modified.isBefore(lastLook) ? modified : lastLook));
        }
        unchangedSince = since;
    }

    boolean isQuiet(FileEntry entry) {
        return !unchangedSince
                .getOrDefault(entry, lastLook)
                .plus(settings.quiet())
                .isAfter(lastLook);
    }
}
