package org.apache.storm.jitter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.coordination.BatchSubtopologyBuilder;
import org.apache.storm.drpc.LinearDRPCInputDeclarer;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.JitterAwareStreamGrouping;
import org.apache.storm.streams.StreamBuilder;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.testing.TestWordCounter;
import org.apache.storm.testing.TestWordSpout;
import org.apache.storm.topology.BoltDeclarer;
import org.apache.storm.topology.InputDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.trident.TridentTopology;
import org.apache.storm.trident.operation.builtin.Debug;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class JitterEdgesTest {
    private static final GlobalStreamId WORDS = new GlobalStreamId("spout", "default");

    @Test
    void anEdgeIsStoredAsShuffleWithAMarkerBesideTheBoltsOwnSettings() {
        ComponentCommon bolt = common(topology(b -> b.setNumTasks(4).jitterAwareGrouping("spout")));
        assertThat(bolt.get_inputs().get(WORDS).is_set_shuffle()).isTrue();
        assertThat(Utils.parseJson(bolt.get_json_conf()))
                .isEqualTo(Map.of("topology.tasks", 4, "topology.jitter.inputs", List.of(List.of("spout", "default"))));
    }

    @Test
    void theCustomGroupingIsTheSameThing() {
        assertThat(common(topology(bolt -> bolt.customGrouping("spout", new JitterAwareStreamGrouping()))))
                .isEqualTo(common(topology(bolt -> bolt.jitterAwareGrouping("spout", "default"))));
    }

    @Test
    void onlyTheMarkedInputIsRouted() {
        StormTopology topology = topology(bolt -> bolt.shuffleGrouping("spout").jitterAwareGrouping("spout", "other"));
        assertThat(isRouted(topology, new GlobalStreamId("spout", "other"), Map.of()))
                .isTrue();
        assertThat(isRouted(topology, WORDS, Map.of())).isFalse();
    }

    @Test
    void redeclaringAnEdgeClearsItsMarker() {
        StormTopology topology =
                topology(bolt -> bolt.jitterAwareGrouping("spout").shuffleGrouping("spout"));
        assertThat(isRouted(topology, WORDS, Map.of())).isFalse();
        assertThat(Utils.parseJson(common(topology).get_json_conf())).isEmpty();
    }

    @Test
    void otherGroupingsLeaveTheConfigurationAsStockDoes() {
        assertThat(common(topology(bolt -> bolt.shuffleGrouping("spout"))).get_json_conf())
                .isNull();
    }

    @Test
    void routeShuffleTakesShufflesAndNothingElse() {
        Map<String, Object> on = Map.of(JitterSettings.ROUTE_SHUFFLE, true);
        assertThat(isRouted(topology(bolt -> bolt.shuffleGrouping("spout")), WORDS, on))
                .isTrue();
        assertThat(isRouted(topology(bolt -> bolt.localOrShuffleGrouping("spout")), WORDS, on))
                .isFalse();
        assertThat(isRouted(topology(bolt -> bolt.fieldsGrouping("spout", new Fields("word"))), WORDS, on))
                .isFalse();

        StormTopology system = topology(bolt -> bolt.shuffleGrouping("spout"));
        system.put_to_bolts("__metrics_consumer", system.get_bolts().get("bolt"));
        assertThat(JitterEdges.isJitterAware(context(system, "__metrics_consumer"), WORDS, List.of(1), on))
                .isFalse();
    }

    @Test
    void switchedOffAMarkedEdgeShuffles() {
        StormTopology topology = topology(bolt -> bolt.jitterAwareGrouping("spout"));
        assertThat(isRouted(topology, WORDS, Map.of(JitterSettings.ENABLE, false)))
                .isFalse();
    }

    @ParameterizedTest
    @MethodSource("everyWayToDeclare")
    void whatIsStoredHasOneMarkerAndNamesNoClassOfOurs(StormTopology topology) {
        assertThat(new String(Utils.thriftSerialize(topology), ISO_8859_1))
                .doesNotContain("JitterAware", "storm.jitter", "storm/jitter")
                .containsOnlyOnce(JitterSettings.INPUTS_MARKER);
    }

    @Test
    void usersOwnDeclarersNeedNoNewMethod() {
        assertThat(Stream.of(InputDeclarer.class, LinearDRPCInputDeclarer.class)
                        .flatMap(declarer -> Arrays.stream(declarer.getMethods()))
                        .filter(method -> method.getName().equals("jitterAwareGrouping")))
                .hasSize(4)
                .allMatch(Method::isDefault);
    }

    static Stream<StormTopology> everyWayToDeclare() {
        TridentTopology trident = new TridentTopology();
        trident.newStream("words", new TestWordSpout()).jitterAware().each(new Fields("word"), new Debug());

        StreamBuilder streams = new StreamBuilder();
        streams.newStream(new TestWordSpout()).repartitionJitterAware(3).print();

        TopologyBuilder batches = new TopologyBuilder();
        BatchSubtopologyBuilder batch = new BatchSubtopologyBuilder("master", new TestWordCounter());
        batch.setBolt("bolt", new TestWordCounter()).jitterAwareGrouping("master");
        batch.extendTopology(batches);

        return Stream.of(
                topology(bolt -> bolt.jitterAwareGrouping("spout")),
                trident.build(),
                streams.build(),
                batches.createTopology());
    }

    private static StormTopology topology(Consumer<BoltDeclarer> declare) {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("spout", new TestWordSpout());
        declare.accept(builder.setBolt("bolt", new TestWordCounter(), 4));
        return builder.createTopology();
    }

    private static ComponentCommon common(StormTopology topology) {
        return topology.get_bolts().get("bolt").get_common();
    }

    private static boolean isRouted(StormTopology topology, GlobalStreamId input, Map<String, Object> conf) {
        return JitterEdges.isJitterAware(context(topology, "bolt"), input, List.of(1), conf);
    }

    private static GeneralTopologyContext context(StormTopology topology, String consumer) {
        Map<String, Object> conf = Map.of(Config.STORM_CLUSTER_MODE, "local");
        return new GeneralTopologyContext(topology, conf, Map.of(1, consumer), Map.of(), Map.of(), "id");
    }
}
