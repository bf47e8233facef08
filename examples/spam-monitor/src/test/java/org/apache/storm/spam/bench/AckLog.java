package org.apache.storm.spam.bench;

import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Map;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.hooks.info.SpoutAckInfo;
import org.apache.storm.task.TopologyContext;

/** Runs in the workers, and writes down when each block was acked and how long that took, in milliseconds. */
public final class AckLog extends BaseTaskHook {
    static final String FOLDER = "bench.acks";

    private PrintStream out;

    @Override
    public void prepare(Map<String, Object> conf, TopologyContext context) {
        try {
            out = new PrintStream(Path.of((String) conf.get(FOLDER), "task" + context.getThisTaskId())
                    .toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void spoutAck(SpoutAckInfo info) {
        out.print(System.currentTimeMillis() + " " + info.completeLatencyMs + "\n");
    }
}
