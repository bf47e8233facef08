package org.apache.storm.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.apache.storm.shade.org.jctools.queues.MpscArrayQueue;
import org.apache.storm.tuple.AddressedTuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The consumer sleeps without the timed fallback, so one lost wake-up would hang these for good. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DoorbellStressTest {
    private static final int PRODUCERS = 2;
    private static final int EACH = 20_000;

    private final Queue<AddressedTuple> received = new MpscArrayQueue<>(8);
    private final Doorbell bell = new Doorbell(received::size, () -> 0, () -> 0, nanos -> LockSupport.park());
    private final AtomicIntegerArray served = new AtomicIntegerArray(PRODUCERS);

    @Test
    void everyPublishedTupleWakesTheConsumer() {
        serve(received, tuple -> {
            received.offer(tuple);
            bell.ring();
        });
    }

    @Test
    void soDoesEveryHeldEmit() {
        HeldEmits held = new HeldEmits(() -> bell);
        serve(held, held::add);
    }

    private void serve(Queue<AddressedTuple> queue, Consumer<AddressedTuple> publish) {
        for (int i = 0; i < PRODUCERS; i++) {
            int producer = i;
            Thread.ofPlatform().daemon().start(() -> produce(producer, publish));
        }
        for (int left = PRODUCERS * EACH; left > 0; ) {
            AddressedTuple tuple = queue.poll();
            if (tuple == null) {
                bell.await();
            } else {
                served.incrementAndGet(tuple.getDest());
                left--;
            }
        }
        for (int producer = 0; producer < PRODUCERS; producer++) {
            assertThat(served.get(producer)).isEqualTo(EACH);
        }
    }

    /** Sends the next only when the last is served, so that the consumer is always about to sleep. */
    private void produce(int producer, Consumer<AddressedTuple> publish) {
        SplittableRandom random = new SplittableRandom(producer);
        for (int sent = 1; sent <= EACH; sent++) {
            for (int spins = random.nextInt(100); spins > 0; spins--) {
                Thread.onSpinWait();
            }
            publish.accept(new AddressedTuple(producer, null));
            while (served.get(producer) < sent) {
                Thread.yield();
            }
        }
    }
}
