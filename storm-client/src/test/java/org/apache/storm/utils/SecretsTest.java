package org.apache.storm.utils;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.StringLength;
import org.apache.storm.Config;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "storm.zookeeper.auth.payload",
                "storm.zookeeper.ssl.keystore.password",
                "topology.tuple.serializer.blowfish.key",
                "sasl.jaas.config",
                "dataSource.password",
                "AWS_SECRET_ACCESS_KEY",
                "PGPASSWORD",
                "clientSecret",
                "apiKey",
                "db_pass",
                "vault.token",
                "credentials"
            })
    void aSecretIsMaskedWhateverItsTypeAndDepth(String name) {
        for (Object value : List.of("text", 123456, List.of("a"), Map.of("user", "a"))) {
            assertThat(Secrets.mask(Map.of("outer", List.of(Map.of(name, value)))))
                    .isEqualTo(Map.of("outer", List.of(Map.of(name, "*****"))));
        }
    }

    @Test
    void noOtherSettingIsMasked() {
        Map<String, Object> conf = Utils.readDefaultConfig();
        conf.remove("drpc.https.keystore.password");
        conf.put(Config.TOPOLOGY_AUTO_CREDENTIALS, List.of("a.Plugin"));
        conf.putAll(Map.of("password.file", "a", "use.token", true, "bypass", "a", "partition.key", "a"));

        assertThat(Secrets.mask(conf)).isEqualTo(conf);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "-Dssl.keyStorePassword=a -Xss1m | -Dssl.keyStorePassword=***** -Xss1m",
                "jdbc:mariadb://db/shop?password=a&user=b | jdbc:mariadb://db/shop?password=*****&user=b",
                "Module required password=\"a b\"; | Module required password=*****;",
                "{\"password\": \"a\\\"b\", \"port\": 1} | {\"password\": *****, \"port\": 1}",
                "redis://:a@cache:6379/0 | redis://:*****@cache:6379/0",
                "amqp://user:a@b@queue/ | amqp://user:*****@queue/",
                "http://host:8080/a@b | http://host:8080/a@b"
            })
    void aSecretInsideATextIsMasked(String text, String masked) {
        assertThat(Secrets.maskText(text)).isEqualTo(masked);
    }

    @Property(seed = "7", tries = 200)
    void noPasswordSurvivesAndMaskingTwiceChangesNothing(
            @ForAll @AlphaChars @StringLength(min = 12, max = 40) String password, @ForAll String rest) {
        String masked = Secrets.maskText("x://u:" + password + "@h/?password=" + password + " " + rest);

        assertThat(masked).doesNotContain(password);
        assertThat(Secrets.maskText(masked)).isEqualTo(masked);
    }

    @Test
    void aHugeValueNeedsNoDeepStack() {
        assertThat(Secrets.maskText("password=\"" + "a\\\"".repeat(300_000) + "\""))
                .isEqualTo("password=*****");
    }
}
