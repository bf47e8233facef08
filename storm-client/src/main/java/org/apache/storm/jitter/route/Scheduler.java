package org.apache.storm.jitter.route;

import java.util.random.RandomGenerator;

/**
 * Orders the next tuples so that all targets' expected finishes stay level.
 *
 * <p>Each pick goes to the target with the lowest key, and raises that key by a stride: the service time of the tuple,
 * and of the crowd of tuples that will land there unseen while it does. Every sender reads the same reports, so if
 * keys started at the expected finish, all would pick the same target first. Each key therefore starts higher by a
 * private share of the crowd's part of the stride, its phase. Phases start at random and carry over from plan to plan.
 *
 * <p>Among equal idle targets this is round robin. With no crowd it is the earliest finish. With a large crowd, as
 * when reports are slow, it gives shares in proportion to speed, tilted away from queues.
 */
final class Scheduler {
    private final double[] phase;
    private final double[] finish;
    private final double[] dither;
    private final double[] key;
    private final double[] stride;
    private final int[] heap;
    private double[] pickedAt = new double[0];

    Scheduler(int targets, RandomGenerator random) {
        phase = random.doubles(targets).toArray();
        finish = new double[targets];
        dither = new double[targets];
        key = new double[targets];
        stride = new double[targets];
        heap = new int[targets];
    }

    /**
     * Fills {@code picks} from {@code from} on.
     *
     * @param expected each target's expected finish; infinite for one to leave out, which must not be all
     * @param crowd the unseen tuples that each pick stands for; above zero
     */
    void fill(int[] picks, int from, double[] expected, double[] service, double crowd) {
        for (int i = 0; i < heap.length; i++) {
            finish[i] = expected[i];
            dither[i] = crowd * service[i];
            stride[i] = dither[i] + service[i];
            key[i] = finish[i] + phase[i] * dither[i];
            heap[i] = i;
        }
        for (int node = heap.length / 2 - 1; node >= 0; node--) {
            siftDown(node);
        }
        if (pickedAt.length < picks.length) {
            pickedAt = new double[picks.length];
        }
        for (int p = from; p < picks.length; p++) {
            int target = heap[0];
            picks[p] = target;
            pickedAt[p] = key[target];
            key[target] += stride[target];
            siftDown(0);
        }
    }

    /** Carries the phases past the first {@code used} positions of the plan that was filled last. */
    void advance(Plan plan, long used) {
        int end = (int) Math.min(used, plan.picks.length);
        if (end <= plan.loopStart) {
            return;
        }
        double level = pickedAt[end - 1];
        for (int i = 0; i < phase.length; i++) {
            phase[i] = Math.max(0, phase[i] - Math.max(0, level - finish[i]) / dither[i]);
        }
        for (int p = plan.loopStart; p < end; p++) {
            int target = plan.picks[p];
            phase[target] = 1 - (level - pickedAt[p]) / stride[target];
        }
    }

    private void siftDown(int from) {
        int target = heap[from];
        int node = from;
        for (int child = 2 * node + 1; child < heap.length; child = 2 * node + 1) {
            if (child + 1 < heap.length && key[heap[child + 1]] < key[heap[child]]) {
                child++;
            }
            if (key[heap[child]] >= key[target]) {
                break;
            }
            heap[node] = heap[child];
            node = child;
        }
        heap[node] = target;
    }
}
