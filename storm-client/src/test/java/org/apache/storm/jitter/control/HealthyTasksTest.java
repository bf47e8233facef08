package org.apache.storm.jitter.control;

import static org.apache.storm.jitter.control.MisbehavingTasksTest.assertEven;
import static org.apache.storm.jitter.control.SimCluster.MS;
import static org.apache.storm.jitter.control.Works.RANDOM;
import static org.apache.storm.jitter.control.Works.STEADY;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.apache.storm.jitter.control.SimCluster.Call;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When nothing is wrong, routing must cost nothing. In virtual time. */
class HealthyTasksTest {
    @ParameterizedTest(name = "{0} workers, {1} tasks, {2} senders, {3} µs, load {4}")
    @CsvSource({
        "3, 9, 2, 5000, 0.55",
        "3, 9, 1, 5000, 0.9",
        "12, 24, 12, 5000, 0.55",
        "3, 2, 2, 5000, 0.55",
        "3, 200, 2, 5000, 0.55",
        "3, 9, 2, 50, 0.55",
        "3, 9, 2, 500, 0.9",
        "3, 9, 2, 500000, 0.55"
    })
    void isNeverMuchBehindRoundRobin(int workers, int tasks, int senders, int micros, double load) {
        double[] p99 = new double[2];
        double rate = load * tasks * 1e6 / micros;
        for (int i = 0; i < 2; i++) {
            SimCluster cluster = new SimCluster(workers, tasks, 7)
                    .roundRobin(i == 0)
                    .work((task, now, random) -> Call.of(micros * 1000))
                    .senders(senders, rate);
            cluster.run(Math.max(1, 500 / rate));
            p99[i] = cluster.run(Math.max(1, (micros > 5000 ? 2000 : 60_000) / rate))
                    .millisAt(99);
        }
        assertThat(p99[1]).isLessThan(1.1 * p99[0]);
    }

    @ParameterizedTest(name = "load {0}")
    @ValueSource(doubles = {0.02, 0.5, 0.9})
    void equalTasksGetEqualSharesHoweverTheyArePlaced(double load) {
        SimCluster cluster = new SimCluster(3, 9, task -> task == 0 ? 0 : task < 8 ? 1 : 2, 7)
                .work(STEADY)
                .senders(1, load * 1800);
        cluster.run(3);
        assertEven(cluster.run(30));
    }

    @Test
    void variableWorkDoesNotMakeEqualTasksLookDifferent() {
        assertEven(Works.cluster(RANDOM).run(60));
    }

    @Test
    void tuplesStayInTheWorkerWhileTheHopWouldCostMoreThanTheWork() {
        SimCluster cluster = new SimCluster(3, 9, 7)
                .work((task, now, random) -> Call.of(2000))
                .senders(1, 20_000);
        cluster.run(1);
        SimResult result = cluster.run(3);
        assertThat(result.share(0) + result.share(3) + result.share(6)).isGreaterThan(8.9);
    }

    @Test
    void noTaskSitsIdleWhileAnotherHasAQueue() {
        SimCluster cluster = Works.cluster(STEADY, 0.9, c -> c);
        for (int look = 0; look < 2000; look++) {
            cluster.run(0.007);
            int[] backlogs =
                    cluster.tasks.stream().mapToInt(SimTask::backlog).sorted().toArray();
            assertThat(backlogs[0] == 0 && backlogs[8] > 3)
                    .as(Arrays.toString(backlogs))
                    .isFalse();
        }
    }

    @Test
    void aBurstAfterSilenceIsSpreadOverAllTasks() {
        SimCluster cluster = new SimCluster(3, 9, 7).work(STEADY).burstySender(450, 1000 * MS);
        cluster.run(2.5);
        assertThat(cluster.run(10).millisAt(100)).isLessThan(1.1 * 50 * 5.1);
    }

    @ParameterizedTest(name = "{0} targets")
    @ValueSource(ints = {1, 1001})
    void servesAnyNumberOfTargets(int tasks) {
        SimCluster cluster = new SimCluster(3, tasks, 7).work(STEADY).senders(2, 20.0 * tasks);
        cluster.run(1);
        SimResult result = cluster.run(3);
        assertEven(result);
        assertThat(result.millisAt(90)).isLessThan(11);
    }
}
