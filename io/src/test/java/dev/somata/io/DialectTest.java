package dev.somata.io;

import static dev.somata.io.Reading.lines;
import static dev.somata.io.Reading.read;
import static dev.somata.io.Reading.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.somata.check.DataException;
import dev.somata.table.Table;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DialectTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a,b,c\n1.5,2,x y\n-3,4000,z\n",
                "a;b;c\r\n1,5;2;x y\r\n-3;4.000;z",
                "a;b;c\n1,5;2;x y\n\u22123;4\u00a0000;z\n",
                "a\tb\tc\r1.5\t2\tx y\r-3\t4,000\tz\r",
                "a|b|c\n15e-1|2.|x y\n(3)|4'000|z\n",
                "| a | b | c |\n|---|---|---|\n| 1.5 | 2 | x y |\n| -3 | 4000 | z |\n",
                "a  b\tc\n  1.5 2\t\"x y\"\n3- 4e3 z \n",
                "\ufeff\"a\",\"b\",\"c\"\n\"1.5\",\"2\",\"x y\"\n\"-3\",\"4,000\",\"z\"\n",
                "a , b , c\n150% , +2 , \"x y\" \n-$3 , 4000 , z\n",
                "a\tb\tc\n1.5\t2\t \"x y\"\n-3\t4000\tz\n",
                "a,b,c\n\"1,5\",2,x y\n-3,4000,z\n",
                "a,b,c,\n1.5,2,x y,\n\n,,,\n   \n-3,4000,z,\n,,,\n",
                "a,b,c\n1.5,2,x y,\n-3,4000,z,\n",
                ",a,b,c\n,1.5,2,x y\n,-3,4000,z\n",
                "Results for 2024\n\na,b,c\n1.5,2,x y\n-3,4000,z\n",
                "Results,,\nYear,2024,\n,,\na,b,c\n1.5,2,x y\n-3,4000,z\n",
                "\"Big\" results, \"first\n\na,b,c\n1.5,2,x y\n-3,4000,z\n",
                "sep=;\na;b;c\n1.5;2;x y\n-3;4000;z\n",
                "# made by, a tool, today\n# Source: lab\na,b,c\n1.5,2,x y\n# halfway\n-3,4000,z\n",
                "# a,b,c\n1.5,2,x y\n-3,4000,z\n",
                "# a b c\n1.5 2 \"x y\"\n-3 4000 z\n",
                "Inputs,,Label\na,b,c\n(m),kg,\n1.5,2,x y\n-3,4000,z\n",
                "a,b,c\n-,-,\n1.5,2,x y\n-3,4000,z\n",
                "North,,\na,b,c\n1.5,2,x y\n\nSouth,,\na,b,c\n-3,4000,z\n",
                "a,b,c\n1.5,2,x y\n-3,4000,z\nTotal,4002,\n\nSource: the lab\n",
                "```csv\na,b,c\n1.5,2,x y\n-3,4000,z\n```\n",
            })
    void everySpellingOfATableReadsTheSame(String text) {
        assertThat(show(read(text))).isEqualTo("a=[1.5, -3] b=[2, 4000] c:[x y, z]");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
                1,2/3,4 => x1=[1, 3] x2=[2, 4]
                1,5;2,5/3,5;4 => x1=[1.5, 3.5] x2=[2.5, 4]
                1,5 2,5/3,5 4,5 => x1=[1.5, 3.5] x2=[2.5, 4.5]
                1,2,a;b/3,4,c;d => x1=[1, 3] x2=[2, 4] x3:[a;b, c;d]
                Title/1,2,3/4,5,7 => x1=[1, 4] x2=[2, 5] x3=[3, 7]
                1,,/4,5,7 => x1=[1, 4] x2=[, 5] x3=[, 7]
                p,x/e,x/p,x/p,y => x1:[p, e, p, p] x2:[x, x, x, y]
                kind,shape/e,y/p,x => kind:[e, p] shape:[y, x]
                level/1,5/2/3,25 => level=[1.5, 2, 3.25]
                flow rate/1.5/2 => flow rate=[1.5, 2]
                label/no fire/fire/no fire => label:[no fire, fire, no fire]
                a,b => a=[] b=[]
                a;b;c/1;2;/3;4/5;6 => a=[1, 3, 5] b=[2, 4, 6] c=[, , ]
                a,b,c/1,2,x/3,4/5,6/7,8 => a=[1, 3, 5, 7] b=[2, 4, 6, 8] c:[x, , , ]
                land,2015,since/p,1.5,2011/q,2.5,2015 => land:[p, q] 2015=[1.5, 2.5] since=[2011, 2015]
                land,2015/p,1.5/q,2.5 => land:[p, q] 2015=[1.5, 2.5]
                a,b,c/RN,Volts,Deg C/,Smp,Avg/0,5,1.5/1,6,2/2,5,4 => a=[0, 1, 2] b=[5, 6, 5] c=[1.5, 2, 4]
                Weight, kg;Height, m/1,5;2,5 => Weight, kg=[1.5] Height, m=[2.5]
                land,2019,2020/fr,5,6/de,7,9 => land:[fr, de] 2019=[5, 7] 2020=[6, 9]
                0,1,y/4,2,3/7,5,6 => 0=[4, 7] 1=[2, 5] y=[3, 6]
                ,0,1/0,2.5,3/1,5,6.5 => row_names=[0, 1] 0=[2.5, 5] 1=[3, 6.5]
                "a" "b"/"r1" 1 2/"r2" 3 4 => row_names:[r1, r2] a=[1, 3] b=[2, 4]
                0,1,2/.5,1.5,2.5/3.1,0.2,7.5/9.5,1.5,8.5 => 0=[0.5, 3.1, 9.5] 1=[1.5, 0.2, 1.5] 2=[2.5, 7.5, 8.5]
                0,1,2/3,0,7/9,1,8 => x1=[0, 3, 9] x2=[1, 0, 1] x3=[2, 7, 8]
                Na,K/1,2/3,5 => Na=[1, 3] K=[2, 5]
                #,name,hp/1,ant,3/2,bee,5 => #=[1, 2] name:[ant, bee] hp=[3, 5]
                tint,n/#ff0000,1/#00ff00,2 => tint:[#ff0000, #00ff00] n=[1, 2]
                a,b/NA,None/***,NA/-,x/2,? => a=[, , , 2] b:[None, , x, ]
                sex,n/Total,3/Male,1/Female,2/Total,9 => sex:[Total, Male, Female, Total] n=[3, 1, 2, 9]
                id,a,b/p,1,2/q,, => id:[p, q] a=[1, ] b=[2, ]
                size,n/5" disk,1/3" disk,2 => size:[5" disk, 3" disk] n=[1, 2]
                """)
    void headersAndLabelsAreToldFromData(String text, String expected) {
        assertThat(show(read(text.replace('/', '\n')))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
                a,b,c/1,,3/1,3 => line 3: it has 2 cells, not 3
                a,b,c/1,3/2,4/5,6 => line 2: it has 2 cells, not 3
                a,b/1,2,3/4,5,6 => line 2: it has 3 cells, not 2
                a,b/1,2/12..5,3/4,5 => line 3, column "a": "12..5" is not a number
                a,b/oops,2/1,3 => line 2, column "a": "oops" is not a number
                a,b/foo,bar/1,3/2,4 => line 2, column "a": "foo" is not a number
                a,b/1,2/3,4/oops, => line 4, column "a": "oops" is not a number
                a,b/1,2/3d,4/0x1p3,5/6,7 => line 3, column "a": "3d" is not a number
                a,b/1,2/#NUM!,3/4,5 => line 3, column "a": "#NUM!" is not a number
                a,b/1,2/3,-inf => line 3, column "b": "-inf" is infinite
                a,b/1,2/3,1e999 => line 3, column "b": "1e999" is infinite
                a,b/1,2/3,"4/5,6 => line 3: a quote opens a cell and does not close it
                a,b/"x/y",2/z,3/w,? 4 => line 5, column "b"
                a;b/1.234;2/5.678;3 => use decimal()
                a;b/1,5;2/2,5;3/3.5;4 => "3.5" is not a number with a decimal comma
                a,b;c/x,y;z => separator()
                a,b/1.234,2/"1,5",3/5.678,4 => "1,5" is not a number with a decimal point
                n,4,9/1,5,2/3,8,7 => header()
                a,a/1,2 => two columns named "a"
                {"a": 1} => it is JSON
                """)
    void doubtIsAnErrorThatNamesThePlaceOrTheOption(String text, String message) {
        assertThatThrownBy(() -> read(text.replace('/', '\n')))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("t.csv")
                .hasMessageContaining(message);
    }

    @Test
    void optionsSettleWhatIsAmbiguous() {
        TableReader reader = Tables.reader();
        assertThat(show(read(reader.decimal(','), "a;b\n1.234;2\n"))).isEqualTo("a=[1234] b=[2]");
        assertThat(show(read(reader.decimal('.'), "a;b\n1.234;2\n"))).isEqualTo("a=[1.234] b=[2]");
        assertThat(show(read(reader.separator(';'), "a,b;c\nx,y;z\n"))).isEqualTo("a,b:[x,y] c:[z]");
        assertThat(show(read(reader.header(true), "4,9\n1,5\n"))).isEqualTo("4=[1] 9=[5]");
        assertThat(show(read(reader.header(false), "a,b\nc,d\n"))).isEqualTo("x1:[a, c] x2:[b, d]");
        assertThat(show(read(reader.missing(List.of("-200", "nd")), "a;b\n-200,0;nd\n1,5;2\n")))
                .isEqualTo("a=[, 1.5] b=[, 2]");
    }

    @Test
    void namesMatchHoweverTheirWordsAreJoined() {
        assertThat(read("Bill.Length,body mass\n1,2\n")
                        .select(List.of("BODY_MASS", "bill length"))
                        .toRows()[0])
                .containsExactly(2, 1);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 50_000})
    void aRowOfEmptyCellsGetsANoticeOnlyIfItLiesAmongTheData(int rowsBefore) {
        String start = "Title,\n,\na,b\n" + lines(rowsBefore, r -> r + ",2");
        Reading among = new Reading();
        assertThat(read(among.reader(), start + ",\n3,4\n").rows()).isEqualTo(rowsBefore + 1);
        assertThat(among.notices).anyMatch(notice -> notice.endsWith("all empty, first on line " + (rowsBefore + 4)));
        Reading after = new Reading();
        read(after.reader(), start + "\n3,4\n,\n");
        assertThat(after.notices).noneMatch(notice -> notice.contains("empty"));
    }

    @Test
    void labelsThatLookTheSameAreOneAndThoseThatDifferInCaseGetANotice() {
        Reading reading = new Reading();
        Table table = read(reading.reader(), "k,n\n\u00e9 a,1\ne\u0301\u00a0a,2\nmW,3\nMW,4\n");
        assertThat(table.column("k").levels()).containsExactly("\u00e9 a", "mW", "MW");
        assertThat(reading.notices).singleElement().asString().contains("line 5", "\"MW\" and \"mW\"");
    }

    @Test
    void theModelsColumnTypesRule() {
        TableReader reader = Tables.reader().numeric(List.of("A ", "gone")).text(List.of("b", "absent"));
        assertThat(show(read(reader, "a,b\n1,007\n2,-1\n"))).isEqualTo("a=[1, 2] b:[007, -1]");
        assertThatThrownBy(() -> read(reader, "a,b\nx,1\ny,2\n")).hasMessageContaining("line 2, column \"a\"");
        assertThatThrownBy(() -> read(reader.categorical(List.of("colour")), "a,color\n1,2\n"))
                .hasMessageContaining("did you mean \"color\"");
    }

    @Test
    void unusedColumnsAreNotChecked() {
        String text = "a,bad,c\n1,2,3\n4,oops,6\n";
        assertThat(show(read(Tables.reader().only(List.of("C", "a")), text))).isEqualTo("a=[1, 4] c=[3, 6]");
        assertThat(show(read(Tables.reader().ignore(List.of("bad")), text))).isEqualTo("a=[1, 4] bad=[, ] c=[3, 6]");
        assertThatThrownBy(() ->
                        read(Tables.reader().only(List.of("a", "bat")), text).indexOf("bat"))
                .hasMessageContaining("did you mean \"bad\"");
    }

    @Test
    void skippedRowsAreNamedAndLeaveNoLevelBehind() {
        Reading reading = new Reading();
        Table table = read(reading.reader().skipBadRows(true), "k,n\na,1\nb,x\nc\n\"d,4\ne,5\nf,6\n");
        assertThat(table.column("k").levels()).containsExactly("a", "e", "f");
        assertThat(reading.notices).hasSize(3).allMatch(notice -> notice.matches("t.csv, line [345].*skipped the row"));
    }

    @Test
    void codesThatArePartlyDigitsAreTextButMeasurementsWithAStrangeGapAreNot() {
        assertThat(read("doors,n\n"
                                + lines(40, r -> List.of("2", "3", "4", "5more").get(r % 4) + "," + r))
                        .column("doors")
                        .levels())
                .containsExactly("2", "3", "4", "5more");
        assertThatThrownBy(() -> read("a,n\n" + lines(60, r -> (r % 3 > 0 ? "lost" : r) + "," + r)))
                .hasMessageContaining("line 3")
                .hasMessageContaining("missing()");
        assertThatThrownBy(() -> read("a,n\n" + lines(60, r -> r + ".5 kg," + r)))
                .hasMessageContaining("its unit");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void whatShowsOnlyDeepInAFileIsStillRight(int threads) {
        int rows = 60_000;
        int late = 50_000;
        String text = "late;label;decimals;none\n"
                + lines(rows, r -> r < late ? "None;None;" + r + ";" : r + ";Z\u00fcrich;" + r + ",5;x");
        Table table = Tables.reader()
                .threads(threads)
                .read(new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)), "t");
        assertThat(Arrays.copyOfRange(table.numbers("late"), late - 1, late + 1))
                .containsExactly(Double.NaN, late);
        assertThat(table.numbers("late")[0]).isNaN();
        assertThat(table.column("label").levels()).containsExactly("None", "Z\u00fcrich");
        assertThat(table.numbers("decimals")[rows - 1]).isEqualTo(rows - 0.5);
        assertThat(table.column("none").levels()).containsExactly("x");
    }

    @Test
    void aBadCellDeepInAFileIsNamedByItsLine() {
        String text = "a,b\r\n"
                + lines(90_000, r -> r == 70_000 || r == 80_000 ? "1,x\r" : r % 1000 == 0 ? "\"1\n\",2\r" : "1,2.5\r");
        assertThatThrownBy(() -> read(Tables.reader().threads(3), text)).hasMessageContaining("line 70072,");
    }

    @Test
    void aColumnThatStartsWithWordsAndGoesOnInNumbersIsNotACategory() {
        assertThatThrownBy(() -> read("a,b\n" + lines(40_000, r -> (r < 20_000 ? "offline" : r) + ",1")))
                .hasMessageContaining("line 2, column \"a\": \"offline\"");
    }

    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,true", "UTF-16BE,true", "UTF-32LE,true", "windows-1252,false"})
    void usualEncodingsAreRead(String encoding, boolean mark) {
        byte[] bytes =
                ((mark ? "\ufeff" : "") + "\"dur\u00e9e\";ville\n1;Z\u00fcrich\n").getBytes(Charset.forName(encoding));
        assertThat(show(Tables.reader().read(new ByteArrayInputStream(bytes), "t")))
                .isEqualTo("dur\u00e9e=[1] ville:[Z\u00fcrich]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Gr\u00f6\u00dfe", "s\u00fc\u00df", "m\u00e4\u00e4r\u00e4", "\u20ac\u20ac\u20ac\u20ac"})
    void aSmallWesternFileIsNeverTakenForAnotherScript(String word) {
        byte[] bytes = ("n;word\n" + lines(9, r -> r + ";" + word)).getBytes(Charset.forName("windows-1252"));
        assertThat(Tables.reader().read(new ByteArrayInputStream(bytes), "t").text("word"))
                .containsOnly(word);
    }

    @ParameterizedTest
    @CsvSource({"windows-1251,\u041c\u043e\u0441\u043a\u0432\u0430", "GBK,\u5317\u4eac", "Shift_JIS,\u6771\u4eac"})
    void aGuessFromOneWordIsToldAndCanBeOverruled(Charset encoding, String town) {
        byte[] bytes = ("n;town\n1;" + town + "\n").getBytes(encoding);
        Reading reading = new Reading();
        reading.reader().read(new ByteArrayInputStream(bytes), "t");
        assertThat(reading.notices).singleElement().asString().contains("encoding()");
        assertThat(Tables.reader()
                        .encoding(encoding)
                        .read(new ByteArrayInputStream(bytes), "t")
                        .text("town"))
                .containsExactly(town);
    }

    @Test
    void aSeparatorThatCouldBePartOfANumberStillSplits() {
        assertThat(show(read(Tables.reader().separator('-'), "a-b-c\n1--3\n4-5-6\n")))
                .isEqualTo("a=[1, 4] b=[, 5] c=[3, 6]");
    }

    @Test
    void aTableOf375000ColumnsIsReadAndOnePastTheLimitIsRefused() {
        Table wide = read(lines(3, r -> (r + ".5,").repeat(374_999) + "7"));
        assertThat(wide.columns()).hasSize(375_000);
        assertThat(wide.numbers("x374999")).containsExactly(0.5, 1.5, 2.5);
        assertThatThrownBy(() -> read(Tables.reader().separator(','), "1,".repeat(1_000_001)))
                .hasMessageContaining("limit of 1,000,000 columns");
    }

    @Test
    void anEndlessLineIsRefused() {
        InputStream endless = new InputStream() {
            @Override
            public int read() {
                return 'x';
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                Arrays.fill(bytes, offset, offset + length, (byte) 'x');
                return length;
            }
        };
        assertThatThrownBy(() -> Tables.reader().read(endless, "t"))
                .hasMessageContaining("line 1 is longer than the limit");
    }

    @Test
    void longNumbersThatRecurAreCodesButNanosecondsAndRoundOnesAreNot() {
        Table table = read("account,time,mass\n"
                + lines(
                        30,
                        r -> "90000000000000000" + (1 + r % 3) + "," + (1700000000123456789L + 1000003L * r) + ","
                                + (1 + r % 2) + "000000000000000000"));
        assertThat(table.column("account").levels())
                .containsExactly("900000000000000001", "900000000000000002", "900000000000000003");
        assertThat(table.column("time").isText()).isFalse();
        assertThat(table.column("mass").isText()).isFalse();
    }

    @Test
    void aCodeIsOneLabelWithOrWithoutTheFractionThatPandasAdds() {
        assertThat(show(read(Tables.reader().categorical(List.of("a")), "a\n3\n3.0\n4.0\n4\n03\n1.1\n1.10\n")))
                .isEqualTo("a:[3, 3, 4.0, 4.0, 03, 1.1, 1.10]");
    }

    @Test
    void eurostatsGapsAndFlagsAreUnderstood() {
        assertThat(show(read("unit,geo\\time\t2019 \t2020 \nI,AT\t: c\t75 b\nI,BE\t71.5 ep\t: \nI,DE\t3 \t4 \n")))
                .isEqualTo("unit,geo\\time:[I,AT, I,BE, I,DE] 2019=[, 71.5, 3] 2020=[75, , 4]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            u,v/,/1,2/,/,/NA,NA//3,4/,/ | u,v/,/1,2/,/,/,/3,4/
            x/1//3///                   | x/1/""/3/
            """)
    void emptyRowsBetweenOthersAreWrittenBackInTheirPlaces(String text, String expected) throws IOException {
        Verbatim kept = new Verbatim(List.of());
        Table table = read(Tables.reader().copying(kept), text.replace('/', '\n'));
        assertThat(Reading.written(kept, table)).isEqualTo(expected.replace('/', '\n'));
    }

    @Test
    void emptyRowsKeepTheirPlacesThroughoutALargeFile() throws IOException {
        String text = "a,b\n" + lines(90_001, r -> r % 7 > 4 ? "," : r + ",1");
        Verbatim kept = new Verbatim(List.of());
        assertThat(Reading.written(kept, read(Tables.reader().threads(3).copying(kept), text)))
                .isEqualTo(text);
    }
}
