import java.util.Map;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.producer.MockProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.storm.StormSubmitter;
import org.apache.storm.kafka.bolt.KafkaBolt;
import org.apache.storm.kafka.bolt.PreparableCallback;
import org.apache.storm.kafka.bolt.mapper.FieldNameBasedTupleToKafkaMapper;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.TopologyBuilder;

/** A user's topology for {@code storm local}: a jitter-aware edge into the stock Kafka bolt, with no broker. */
public final class Words {
    private static final CountDownLatch RECORDS = new CountDownLatch(10);

    public static void main(String[] args) throws Exception {
        KafkaBolt<String, String> kafka = new KafkaBolt<>() {
            @Override
            protected Producer<String, String> mkProducer(Properties unused) {
                return new MockProducer<>(true, null, new StringSerializer(), new StringSerializer());
            }
        };
        kafka.withTopicSelector("words")
                .withTupleToKafkaMapper(new FieldNameBasedTupleToKafkaMapper<>("word", "word"))
                .withProducerCallback(new Counter());
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("words", new TestWordSpout());
        builder.setBolt("kafka", kafka, 3).jitterAwareGrouping("words");
        StormSubmitter.submitTopology("words", Map.of(), builder.createTopology());
        System.out.println("produced: " + RECORDS.await(2, TimeUnit.MINUTES));
    }

    private static final class Counter implements PreparableCallback {
        @Override
        public void prepare(Map<String, Object> conf, TopologyContext context) {}

        @Override
        public void onCompletion(RecordMetadata record, Exception failure) {
            if (failure == null) {
                RECORDS.countDown();
            }
        }
    }
}
