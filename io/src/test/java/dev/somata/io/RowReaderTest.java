package dev.somata.io;

import static dev.somata.io.Reading.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowReaderTest {
    /** A stream on which a read that would have to wait fails the test. */
    private static final class Feed extends InputStream {
        private final Deque<Byte> bytes = new ArrayDeque<>();

        Feed send(String text) {
            for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
                bytes.add(b);
            }
            return this;
        }

        @Override
        public int read() {
            assertThat(bytes).as("bytes that have arrived").isNotEmpty();
            return bytes.remove() & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            int count = 0;
            while (count < length && (count == 0 || !bytes.isEmpty())) {
                into[offset + count++] = (byte) read();
            }
            return count;
        }

        @Override
        public int available() {
            return bytes.size();
        }
    }

    private final Reading reading = new Reading();
    private final Feed feed = new Feed();

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void eachRowIsHandedOverAsSoonAsItsLineHasArrived(String end) {
        RowReader rows = reading.reader().rows(feed.send("a;b" + end + "1;x" + end), "in");
        assertThat(rows.names()).containsExactly("a", "b");
        assertThat(rows.next().number(0)).isEqualTo(1);
        feed.send("2,5;Z\u00fcrich" + end);
        Row row = rows.next();
        assertThat(List.of(row.line(), row.number(0), row.text(1))).containsExactly(3L, 2.5, "Z\u00fcrich");
        feed.send("NA;\"two" + end + "lines\"" + end);
        assertThat(rows.next().number(0)).isNaN();
        feed.send("4;y" + end);
        assertThat(rows.next().line()).isEqualTo(6);
    }

    @Test
    void aStreamWithoutAHeaderStartsWithItsFirstLine() {
        assertThat(reading.reader().rows(feed.send("1 2.5\n"), "in").next().number(1))
                .isEqualTo(2.5);
    }

    @Test
    void malformedRowsAreReportedAndReadingGoesOn() {
        RowReader rows = reading.reader().numeric(List.of("a")).rows(feed.send("a,b\n1,2\n"), "in");
        rows.next();
        feed.send("1\nx,2\ninf,2\n1,\"2\n5,6\n");
        assertThat(rows.next().line()).isEqualTo(7);
        assertThat(rows.skipped()).isEqualTo(4);
        assertThat(reading.notices)
                .map(notice -> notice.substring(0, 10))
                .containsExactly("in, line 3", "in, line 4", "in, line 5", "in, line 6");
    }

    @Test
    void theFirstRowsSettleTheKindsOfTheLaterOnes() {
        RowReader rows = reading.reader().rows(feed.send("a,b\n1,x\noops,y\n2,y\n3,x\n"), "in");
        assertThat(show(rows.take(3))).isEqualTo("a=[1, 2, 3] b:[x, y, x]");
        feed.send("four,x\n5,007\n");
        Row row = rows.next();
        assertThat(row.text(1)).isEqualTo("007");
        assertThat(rows.skipped()).isEqualTo(2);
    }

    @Test
    void theEndOfTheStreamIsNull() {
        RowReader rows = reading.reader().only(List.of("b")).rows(Reading.bytes("a,b\n1,x\n2,y\nTotal,z"), "in");
        assertThatThrownBy(() -> rows.next().number(0)).hasMessageContaining("line 2, column \"b\"");
        assertThat(rows.next().isNumber(0)).isFalse();
        assertThat(rows.next()).isNull();
    }
}
