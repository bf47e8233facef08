package org.apache.storm.jitter.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.esotericsoftware.kryo.KryoException;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.jitter.measure.TaskEstimate;

/**
 * A report as bytes: the format's version, then the fields in the order of the records, with whole numbers as
 * varints. A later release may append to the end without a new version. Decoding allocates in proportion to the
 * input, whatever lengths it claims.
 */
public final class ReportCodec {
    private static final byte FORMAT = 1;

    /** Room for the header, and for each task, so that the buffer rarely grows. */
    private static final int USUAL_BYTES = 48;

    private ReportCodec() {}

    public static byte[] encode(WorkerReport report) {
        Output out = new Output(USUAL_BYTES * (1 + report.tasks().size()), -1);
        out.writeByte(FORMAT);
        byte[] build = report.build().getBytes(UTF_8);
        out.writeVarInt(build.length, true);
        out.writeBytes(build);
        out.writeLong(report.incarnation());
        out.writeLong(report.takenAt());
        out.writeVarLong(report.intervalNanos(), true);
        out.writeVarInt(report.tasks().size(), true);
        for (TaskEstimate task : report.tasks()) {
            write(task, out);
        }
        return out.toBytes();
    }

    /** Throws an {@link IllegalArgumentException} that says why, for anything but a valid report. */
    public static WorkerReport decode(byte[] bytes) {
        try {
            Input in = new Input(bytes);
            byte format = in.readByte();
            if (format != FORMAT) {
                throw new IllegalArgumentException("its format is " + format + ", and this build reads " + FORMAT);
            }
            String build = new String(in.readBytes(readLength(in)), UTF_8);
            long incarnation = in.readLong();
            long takenAt = in.readLong();
            long interval = in.readVarLong(true);
            List<TaskEstimate> tasks = new ArrayList<>();
            for (int left = readLength(in); left > 0; left--) {
                tasks.add(readTask(in));
            }
            return new WorkerReport(build, incarnation, takenAt, interval, tasks);
        } catch (KryoException e) {
            throw new IllegalArgumentException("it is cut short", e);
        }
    }

    private static int readLength(Input in) {
        int length = in.readVarInt(true);
        if (length < 0 || length > in.limit() - in.position()) {
            throw new IllegalArgumentException("it claims a length of " + length + ", beyond its end");
        }
        return length;
    }

    private static void write(TaskEstimate task, Output out) {
        out.writeVarInt(task.task(), true);
        out.writeVarLong(task.received(), true);
        out.writeFloat(task.perSecond());
        out.writeVarLong(task.jitterNanos(), true);

        TaskEstimate.Service service = task.service();
        out.writeVarLong(service.meanNanos(), true);
        out.writeVarLong(service.deviationNanos(), true);
        out.writeFloat(service.samples());
        out.writeVarLong(service.ageNanos(), true);
        out.writeFloat(service.failureRatio());

        TaskEstimate.Queue queue = task.queue();
        out.writeBoolean(queue.ready());
        out.writeVarInt(queue.backlog(), true);
        out.writeVarLong(queue.busyNanos(), true);
        out.writeVarLong(queue.lastStallNanos(), true);
        out.writeVarLong(queue.lastStallAgoNanos(), true);
    }

    private static TaskEstimate readTask(Input in) {
        return new TaskEstimate(
                in.readVarInt(true),
                in.readVarLong(true),
                in.readFloat(),
                in.readVarLong(true),
                new TaskEstimate.Service(
                        in.readVarLong(true),
                        in.readVarLong(true),
                        in.readFloat(),
                        in.readVarLong(true),
                        in.readFloat()),
                new TaskEstimate.Queue(
                        in.readBoolean(),
                        in.readVarInt(true),
                        in.readVarLong(true),
                        in.readVarLong(true),
                        in.readVarLong(true)));
    }
}
