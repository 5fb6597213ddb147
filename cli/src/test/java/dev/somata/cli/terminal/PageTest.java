package dev.somata.cli.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageTest {
    @ParameterizedTest
    @CsvSource({"0,0", "0.123456,0.1235", "-12.5,-12.5", "999.96,1000", "123456.7,123457", "1.5e-7,1.500e-07", "NaN,-"})
    void numbersKeepFourSignificantDigits(double value, String shown) {
        assertThat(Page.number(value)).isEqualTo(shown);
    }

    @Test
    void tablesAlignNamesLeftAndNumbersRight() {
        assertThat(new Page().table(List.of(List.of("target", "rmse"), List.of("x", "7"))))
                .hasToString("  target  rmse\n  x          7\n");
    }

    @Test
    void aLongValueWrapsUnderItself() {
        assertThat(new Page().fact("inputs", "word ".repeat(30)).toString().lines())
                .hasSize(2)
                .allMatch(line -> line.length() <= 100 && line.indexOf("word") == 19);
    }
}
