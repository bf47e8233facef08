package org.apache.storm.guards;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.storm.daemon.drpc.BlockingOutstandingRequest;
import org.apache.storm.daemon.drpc.DRPC;
import org.apache.storm.generated.AuthorizationException;
import org.apache.storm.generated.DRPCExecutionException;
import org.apache.storm.generated.DRPCRequest;
import org.apache.storm.metric.StormMetricsRegistry;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Clients make up function names, so nothing may be kept for a name alone. */
class DrpcQueuesTest {
    private static final int CLIENTS = 4;
    private static final int REQUESTS = 500;

    private final DRPC server = new DRPC(new StormMetricsRegistry(), null, TimeUnit.HOURS.toMillis(1));

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void askingForRequestsKeepsNothing() throws Exception {
        assertThat(server.fetchRequest("unknown").get_request_id()).isEmpty();

        assertThat(kept("queues")).isEmpty();
    }

    @Test
    void aRequestThatTimesOutLeavesNothing() throws Exception {
        try (DRPC hasty = new DRPC(new StormMetricsRegistry(), null, 20)) {
            assertThatThrownBy(() -> hasty.executeBlocking("unknown", "")).isInstanceOf(DRPCExecutionException.class);

            await().untilAsserted(() -> assertThat(kept(hasty, "queues")).isEmpty());
        }
    }

    @Test
    void aRequestHasLeftItsQueueWhenItsClientHearsOfTheTimeout() throws Exception {
        CompletableFuture<DRPCRequest> fetched = new CompletableFuture<>();
        try (DRPC hasty = new DRPC(new StormMetricsRegistry(), null, 20)) {
            hasty.execute("late", "", (function, request) -> new BlockingOutstandingRequest(function, request) {
                @Override
                public void fail(DRPCExecutionException e) {
                    try {
                        fetched.complete(hasty.fetchRequest(function));
                    } catch (AuthorizationException refused) {
                        fetched.completeExceptionally(refused);
                    }
                }
            });

            assertThat(fetched.get(1, TimeUnit.MINUTES).get_request_id()).isEmpty();
        }
    }

    @Test
    void aRequestWithoutAFunctionLeavesNothing() throws Exception {
        assertThatThrownBy(() -> server.executeBlocking(null, "")).isInstanceOf(IllegalArgumentException.class);

        assertThat(kept("requests")).isEmpty();
    }

    @Test
    void noRequestIsLostWhileQueuesComeAndGo() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS + 1);
        try {
            threads.submit(() -> {
                while (!Thread.interrupted()) {
                    DRPCRequest request = server.fetchRequest("echo");
                    server.returnResult(request.get_request_id(), request.get_func_args());
                }
                return null;
            });
            List<Future<String>> answers = IntStream.range(0, REQUESTS)
                    .mapToObj(i -> threads.submit(() -> server.executeBlocking("echo", "" + i)))
                    .toList();
            for (int i = 0; i < REQUESTS; i++) {
                assertThat(answers.get(i).get(1, TimeUnit.MINUTES)).isEqualTo("" + i);
            }
        } finally {
            threads.shutdownNow();
        }
        assertThat(kept("queues")).isEmpty();
    }

    private Map<?, ?> kept(String field) throws ReflectiveOperationException {
        return kept(server, field);
    }

    private static Map<?, ?> kept(DRPC drpc, String name) throws ReflectiveOperationException {
        Field field = DRPC.class.getDeclaredField(name);
        field.setAccessible(true);
        return (Map<?, ?>) field.get(drpc);
    }
}
