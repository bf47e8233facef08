package org.apache.storm.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.apache.storm.it.topology.WireSamples;
import org.apache.storm.serialization.KryoTupleDeserializer;
import org.apache.storm.serialization.KryoTupleSerializer;
import org.apache.storm.tuple.Tuple;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares our bytes with those that stock's jars and stock's Kryo write. */
class WireIT {
    @Test
    void acksIdsAndLongTextsAreReadAndWrittenAsInStock(@TempDir Path temp) throws IOException {
        String classPath = Jars.installStock(temp) + "/lib-worker/*:" + Shell.TEST_JAR;
        List<byte[]> stocks = Shell.run("java", "-cp", classPath, WireSamples.class.getName())
                .succeeded()
                .lines()
                .filter(line -> line.startsWith("bytes "))
                .map(line -> HexFormat.of().parseHex(line.substring("bytes ".length())))
                .toList();
        KryoTupleDeserializer reader = new KryoTupleDeserializer(WireSamples.CONF, WireSamples.CONTEXT);
        KryoTupleSerializer writer = new KryoTupleSerializer(WireSamples.CONF, WireSamples.CONTEXT);
        assertThat(stocks).isNotEmpty().zipSatisfy(WireSamples.tuples(), (bytes, sent) -> {
            // What was read has our flat ids and ack values, so writing it takes the shortcuts.
            Tuple read = reader.deserialize(bytes);
            assertThat(writer.serialize(read)).isEqualTo(bytes);
            assertThat(read.getValues()).isEqualTo(sent.getValues());
            assertThat(read.getMessageId()).isEqualTo(sent.getMessageId());
        });
    }
}
