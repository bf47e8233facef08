package org.apache.storm.command;

import static org.apache.storm.jitter.view.FakeNimbus.stalled;
import static org.apache.storm.jitter.view.FakeNimbus.task;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.jitter.view.FakeNimbus;
import org.apache.storm.thrift.TException;
import org.apache.storm.utils.NimbusClient;
import org.junit.jupiter.api.Test;

class JitterTextTest {
    private final FakeNimbus nimbus = new FakeNimbus();

    @Test
    void aTableNamesTheTaskItsWorkerAndTheEdge() throws TException {
        nimbus.worker(task(1, 150, 5), stalled(2, 50));
        nimbus.worker(2, 0, false, task(10, 0, 0));
        assertThat(JitterText.of(List.of(nimbus.view()), 3).lines())
                .containsExactly(
                        "orders / bolt: 3 tasks, shuffle; shares are among the 2 with figures",
                        "TASK  WORKER       JITTER  SERVICE  BACKLOG   SHARE  STATE          AGE",
                        "   2  node0:6700  0.50 ms   5.0 ms        3  25.0 %  stalled        2 s  stuck for 6.0 s",
                        "  10  node1:6700        -        -        -       -  not reporting    -  its worker is stock,"
                                + " or its report cannot be read",
                        "   1  node0:6700  0.50 ms   5.0 ms        0  75.0 %  ok             2 s",
                        "spout -> bolt would gain from jitterAwareGrouping: task 2 is stalled.");
        assertThat(JitterText.of(List.of(nimbus.view()), 1)).contains("and 2 more");
    }

    @Test
    void aNameCannotDriveTheTerminal() throws TException {
        nimbus.bolt = "a\033[2J\nb";
        nimbus.worker(task(1, 50, 5), stalled(2, 50));
        assertThat(JitterText.of(List.of(nimbus.view()), 9))
                .doesNotContain("\033")
                .contains("orders / a?[2J?b:", "spout -> a?[2J?b would");
    }

    @Test
    void aTopologyThatIsMissingOrForbiddenIsARefusal() throws Exception {
        nimbus.hook = () -> {
            throw new AuthorizationException("no");
        };
        NimbusClient.LocalOverride override = new NimbusClient.LocalOverride(nimbus.iface());
        try (override) {
            assertThatThrownBy(() -> Jitter.main(new String[] {"orders"})).hasMessageContaining("does not allow");
            assertThatThrownBy(() -> Jitter.main(new String[] {"odres"})).hasMessageContaining("odres is not running");
        }
    }
}
