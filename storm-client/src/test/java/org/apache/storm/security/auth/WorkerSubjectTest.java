package org.apache.storm.security.auth;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import javax.security.auth.Subject;
import org.apache.storm.generated.WorkerToken;
import org.apache.storm.generated.WorkerTokenServiceType;
import org.apache.storm.security.auth.workertoken.WorkerTokenClientCallbackHandler;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

class WorkerSubjectTest {
    private final Subject subject = new Subject();

    @Test
    void anExecutorsThreadRunsAsItsWorker() throws Exception {
        CompletableFuture<Subject> seen = new CompletableFuture<>();
        Callable<Long> once = () -> {
            seen.complete(Subject.current());
            return null;
        };

        WorkerSubject.start(subject, () -> Utils.asyncLoop(once));

        assertThat(seen.join()).isSameAs(subject);
    }

    @Test
    void aThreadThatATaskStartsFindsTheWorkerToken() throws Exception {
        WorkerToken token = new WorkerToken();
        token.set_serviceType(WorkerTokenServiceType.DRPC);
        subject.getPrivateCredentials().add(token);
        FutureTask<WorkerToken> found = new FutureTask<>(WorkerSubjectTest::drpcToken);

        WorkerSubject.start(
                subject,
                () -> Thread.ofPlatform().start(() -> Thread.ofPlatform().start(found)));

        assertThat(found.get()).isSameAs(token);
        assertThat(drpcToken()).as("outside the worker").isNull();
    }

    private static WorkerToken drpcToken() {
        return WorkerTokenClientCallbackHandler.findWorkerTokenInSubject(ThriftConnectionType.DRPC_INVOCATIONS);
    }
}
