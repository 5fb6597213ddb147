package dev.somata.io;

import static dev.somata.io.Reading.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.somata.table.Table;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
    private final Reading reading = new Reading();

    private Table read(byte[] bytes) {
        return reading.reader().read(new ByteArrayInputStream(bytes), "t");
    }

    @ParameterizedTest
    @CsvSource({
        "windows-1250, województwo miejscowość wysokość długość szerokość",
        "windows-1251, Москва Новосибирск Казань Воронеж Самара",
        "Shift_JIS, 東京 さいたま 横浜 つくば 名古屋"
    })
    void aCodePageIsGuessedAndNamed(Charset encoding, String labels) {
        String[] towns = labels.split(" ");
        byte[] bytes = ("city,x\n" + lines(60, r -> towns[r % towns.length] + "," + r)).getBytes(encoding);
        assertThat(read(bytes).column("city").levels()).containsExactly(towns);
        assertThat(reading.notices).singleElement().asString().contains("was read as", "encoding()");
    }

    @Test
    void utf8IsReadWhereverItsFirstAccentFalls() {
        for (int shift = 0; shift < 4; shift++) {
            // The emoji's four bytes lie across the end of a buffer.
            String label = "x".repeat((1 << 17) - 8 - shift) + "😀é";
            assertThat(read(("n,w\n1," + label + "\n").getBytes(StandardCharsets.UTF_8))
                            .text("w"))
                    .containsExactly(label);
        }
        assertThat(reading.notices).isEmpty();
    }

    @Test
    void aCodePageThatShowsOnlyLateIsRefusedUntilItIsNamed() {
        Charset western = Charset.forName("windows-1252");
        byte[] bytes = ("n,w\n" + lines(20_000, r -> r + (r < 19_999 ? ",tea" : ",café"))).getBytes(western);
        assertThatThrownBy(() -> read(bytes)).hasMessageContainingAll("a later letter", "encoding()");
        assertThat(Tables.reader()
                        .encoding(western)
                        .read(new ByteArrayInputStream(bytes), "t")
                        .column("w")
                        .levels())
                .containsExactly("tea", "café");
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "fr", "pl", "ru", "el", "tr", "he", "ar", "ja", "zh", "ko"})
    void utf8IsNeverTakenForACodePage(String language) {
        String[] countries = Stream.of(Locale.getISOCountries())
                .map(code -> Locale.forLanguageTag("und-" + code).getDisplayCountry(Locale.forLanguageTag(language)))
                .toArray(String[]::new);
        for (int first = 0; first < 200; first += 10) {
            String[] some = Arrays.copyOfRange(countries, first, first + 2 + first / 10);
            String text = "n\tcountry\n" + lines(some.length, r -> r + "\t" + some[r]);
            assertThat(read(text.getBytes(StandardCharsets.UTF_8)).text("country"))
                    .containsExactly(some);
        }
        assertThat(reading.notices).isEmpty();
    }
}
