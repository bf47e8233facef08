package org.apache.storm.spam;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class OutboxTest {
    private Instant now = Instant.EPOCH;
    private int read;
    private final Outbox<Integer> outbox = new Outbox<>(4, Duration.ofSeconds(30), () -> now);

    private List<Integer> send() {
        List<Integer> sent = new ArrayList<>();
        for (Integer next = outbox.next(() -> ++read); next != null; next = outbox.next(() -> ++read)) {
            sent.add(next);
        }
        return sent;
    }

    @Test
    void opensUpToItsLimitAsAcksCome() {
        List<Integer> sizes = new ArrayList<>();
        for (int round = 0; round < 4; round++) {
            List<Integer> sent = send();
            sizes.add(sent.size());
            sent.forEach(outbox::acked);
        }
        assertThat(sizes).containsExactly(1, 2, 4, 4);
        assertThat(outbox.isEmpty()).isTrue();
    }

    @Test
    void closesAgainWellBeforeTuplesTimeOut() {
        send().forEach(outbox::acked);
        send().forEach(outbox::acked);
        List<Integer> sent = send();
        now = now.plusSeconds(10);
        sent.forEach(outbox::acked);
        assertThat(sent).hasSize(4);
        assertThat(send()).hasSize(1);
    }

    @Test
    void whileEverythingFailsItReadsNothingAndReplaysOneAtATime() {
        send().forEach(outbox::acked);
        send().forEach(outbox::acked);
        send().forEach(outbox::failed);
        List<Integer> replayed = new ArrayList<>();
        for (int attempt = 0; attempt < 5; attempt++) {
            assertThat(send()).isEmpty();
            now = now.plus(Outbox.PAUSE);
            List<Integer> sent = send();
            replayed.addAll(sent);
            sent.forEach(outbox::failed);
        }
        assertThat(replayed).containsExactly(4, 5, 6, 7, 4);
        assertThat(read).isEqualTo(7);
        assertThat(outbox.isEmpty()).isFalse();
    }
}
