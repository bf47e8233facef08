package org.apache.storm.jitter.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.apache.storm.cli.Refusal;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Test;

class UiSettingsTest {
    @Test
    void onlyTheOperatorCanTakeItOffLoopback() {
        assertThat(with(Map.of()).url()).isEqualTo("http://127.0.0.1:8080/");
        assertThat(with(Map.of("ui.host", " ")).address().isLoopbackAddress()).isTrue();
        assertThat(with(Map.of()).accepts("storm.example")).isFalse();

        UiSettings open = with(Map.of("ui.host", "0.0.0.0"));
        assertThat(open.address().isAnyLocalAddress()).isTrue();
        assertThat(open.accepts("storm.example")).isTrue();
    }

    @Test
    void itRefusesToRunWithoutProtectionThatIsAskedFor() {
        Map<String, Object> asked = Map.of(
                "ui.filter",
                "a.Filter",
                "ui.users",
                List.of("a"),
                "ui.https.port",
                8443,
                "ui.https.keystore.path",
                "/keys",
                "ui.https.need.client.auth",
                true);
        asked.forEach((key, value) -> assertThatThrownBy(() -> with(Map.of(key, value)))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(key));
        assertThat(with(Map.of("ui.https.port", -1, "ui.filter", "", "ui.https.need.client.auth", false))
                        .port())
                .isEqualTo(8080);
    }

    private static UiSettings with(Map<String, Object> own) {
        return UiSettings.of(Utils.merge(Utils.readDefaultConfig(), own), own);
    }
}
