package org.apache.storm.spam.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineParserTest {
    private static final String NUMBERS = "home_city=0591&user_id=007&msisdn=+8613800";

    private static Sms sms(String content) {
        return new Sms(1, "0591", "007", "+8613800", content);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                NUMBERS + "&sms_content=hi there",
                "\uFEFF" + NUMBERS + "&sms_content=hi there",
                " home_city = 0591 & user_id\t=007&\u00a0msisdn\u3000= +8613800 & sms_content = hi there ",
                "SMS_Content=hi there&MSISDN=+8613800&Home_City=0591&USER_ID=007",
                "id=1&home_city=0591&&flag&user_id=007&sms_content=hi there&time=12:00&msisdn=+8613800&x=y&",
                "user_id=007&" + NUMBERS + "&sms_content=hi there"
            })
    void readsEveryWayOfWritingTheSameLine(String line) {
        assertThat(LineParser.parse(1, line)).isEqualTo(sms("hi there"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " a ", "a&b=c", "100%25 + 5%", "x&user_id=1&sms_content=y", "发票 🎂"})
    void aLastMessageIsTheRestOfTheLine(String content) {
        assertThat(LineParser.parse(1, NUMBERS + "&sms_content=" + content)).isEqualTo(sms(content));
    }

    @Test
    void anEarlierMessageKeepsAnAmpersandThatStartsNoKey() {
        assertThat(LineParser.parse(1, "sms_content=Tom & Jerry say 1=1&" + NUMBERS))
                .isEqualTo(sms("Tom & Jerry say 1=1"));
    }

    @ParameterizedTest
    @CsvSource({
        "hello, home_city is missing",
        NUMBERS + ", sms_content is missing",
        "home_city=1&user_id= &msisdn=3&sms_content=x, user_id is empty",
        "user_id=8&" + NUMBERS + "&sms_content=x, user_id has two different values"
    })
    void saysWhyALineIsRejected(String line, String reason) {
        assertThat(LineParser.parse(4, line)).isEqualTo(new Rejection(4, reason, line));
    }

    @Test
    void rejectsANumberThatWouldNotFitItsColumn() {
        String line = "home_city=1&user_id=2&msisdn=" + "9".repeat(65) + "&sms_content=x";
        assertThat(LineParser.parse(1, line)).isEqualTo(new Rejection(1, "msisdn is longer than 64 characters", line));
    }

    @Property(seed = "1", tries = 300)
    void anyLastMessageSurvivesAnyOrderOfTheOtherKeys(@ForAll String content, @ForAll Random random) {
        List<String> pairs = new ArrayList<>(List.of((NUMBERS + "&extra=1").split("&")));
        Collections.shuffle(pairs, random);
        assertThat(LineParser.parse(1, String.join("&", pairs) + "&sms_content=" + content))
                .isEqualTo(sms(content));
    }

    @Property(seed = "2", tries = 300)
    void noiseIsRejectedWhole(@ForAll @Chars({'&', '=', ' ', 'a'}) String noise) {
        assertThat(LineParser.parse(1, noise + "&sms_content=" + noise))
                .isEqualTo(new Rejection(1, "home_city is missing", noise + "&sms_content=" + noise));
    }
}
