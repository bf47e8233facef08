package org.apache.storm.jitter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.apache.storm.validation.ConfigValidation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JitterSettingsTest {
    @Test
    void readsEverySetting() {
        Map<String, Object> conf = Map.of(
                "topology.jitter.enable",
                false,
                "topology.jitter.report.millis",
                25.0,
                "topology.jitter.route.shuffle",
                true,
                "topology.stats.ewma.smoothing.factor",
                0.5);
        assertThat(JitterSettings.read(conf, JitterSettingsTest::unexpected))
                .isEqualTo(new JitterSettings(false, 25, true, 0.5));
        assertThat(JitterSettings.read(Map.of(), JitterSettingsTest::unexpected))
                .isEqualTo(new JitterSettings(true, 10, false, 0.0625));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            topology.jitter.enable               | "yes"  | true or false, but is the text "yes"
            topology.jitter.route.shuffle        | 1      | true or false, but is 1
            topology.jitter.report.millis        | -1     | from 0 (heartbeat only) to 1000, but is -1
            topology.jitter.report.millis        | 2.5    | a whole number
            topology.jitter.report.millis        | [10]   | a whole number
            topology.stats.ewma.smoothing.factor | 0      | above 0 and below 1
            topology.jitter.report.ms            | 10     | The settings are topology.jitter.enable,
            """)
    void submissionNamesTheKeyAndWhatIsAllowed(String key, String json, String allowed) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ConfigValidation.validateTopoConf(Map.of(key, JSONValue.parse(json))))
                .withMessageStartingWith(key)
                .withMessageContaining(allowed);
    }

    @Property(seed = "4")
    void aWorkerTakesAGoodValueAndReplacesABadOneWithAnError(@ForAll long millis) {
        List<String> errors = new ArrayList<>();
        JitterSettings settings = JitterSettings.read(Map.of(JitterSettings.REPORT_MILLIS, millis), errors::add);
        boolean good = millis >= 0 && millis <= 1000;
        assertThat(settings.reportMillis()).isEqualTo(good ? millis : 10);
        assertThat(errors).hasSize(good ? 0 : 1);
    }

    private static void unexpected(String problem) {
        throw new AssertionError(problem);
    }
}
