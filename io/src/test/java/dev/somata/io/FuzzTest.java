package dev.somata.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.somata.Som;
import dev.somata.check.DataException;
import dev.somata.io.codebook.Codebooks;
import dev.somata.lattice.Lattice;
import dev.somata.map.Codebook;
import dev.somata.table.Table;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damaged files of every format give a table or a one-line {@link DataException}, and nothing else. */
class FuzzTest {
    private static final byte[] TELLING = "\"\"',,;;\t  \n\n\r#%@{}.-e019x\\?".getBytes(StandardCharsets.UTF_8);

    private static byte[] sample(String name) throws IOException {
        return switch (name) {
            case "t.xlsx" -> FormatsTest.workbook();
            case "t.npy" -> FormatsTest.npy(">f4", true, "3, 2", ByteBuffer.allocate(24));
            case "t.gz" -> FormatsTest.gzipped("a,b\n1,2\n");
            default ->
                Map.of(
                                "t.arff",
                                FormatsTest.ARFF,
                                "t.dat",
                                FormatsTest.SOM_PAK,
                                "t.lrn",
                                FormatsTest.LRN,
                                "t.csv",
                                "Title\n\na,b,c\n1.5,\"2,000\", \"x\"\"\ny\"\n-3,NA,z\nTotal,1,\n",
                                "t.tsv",
                                "a\tb\n1,5\t\"x\"\n2\t \"y\"\n",
                                "t.txt",
                                "\"a\" \"b\"\n\"1\" 1.5 x\n\"2\" 2 y\n")
                        .get(name)
                        .getBytes(StandardCharsets.UTF_8);
        };
    }

    private static byte[] damage(byte[] sample, SplittableRandom random) {
        byte[] bytes = sample;
        for (int edits = random.nextInt(1, 6); edits > 0 && bytes.length > 0; edits--) {
            int at = random.nextInt(bytes.length);
            int end = Math.min(
                    bytes.length, at + (random.nextInt(10) == 0 ? random.nextInt(bytes.length) : random.nextInt(2)));
            ByteArrayOutputStream edited = new ByteArrayOutputStream();
            edited.write(bytes, 0, at);
            if (random.nextInt(4) > 0) {
                edited.write(random.nextInt(8) == 0 ? random.nextInt(256) : TELLING[random.nextInt(TELLING.length)]);
            }
            edited.write(bytes, end, bytes.length - end);
            bytes = edited.toByteArray();
        }
        return bytes;
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.cod", "t.wts", "t.csv"})
    void damagedCodebooksGiveOnlyClearErrors(String name, @TempDir Path folder) throws IOException {
        Path file = folder.resolve(name);
        Codebooks.write(
                Som.of(Codebook.of(Lattice.hex(2, 2), new double[][] {{1, 2}, {3, 4.5}, {-5, 6}, {7, 8}})), file);
        byte[] sample = Files.readAllBytes(file);
        int refused = 0;
        for (int seed = 0; seed < Integer.getInteger("fuzz.rounds", 500); seed++) {
            Files.delete(file);
            Files.write(file, damage(sample, new SplittableRandom(seed)));
            try {
                Som map = Codebooks.read(file);
                assertThat(map.predict(map.prototypes()[0]).distance()).isZero();
            } catch (DataException e) {
                assertThat(e.getMessage()).as("seed " + seed).contains(name).doesNotContain("\n", "Exception");
                refused++;
            } catch (RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
        assertThat(refused).isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.csv", "t.tsv", "t.txt", "t.gz", "t.arff", "t.dat", "t.lrn", "t.npy", "t.xlsx"})
    void damageGivesOnlyClearErrors(String name) throws IOException {
        byte[] sample = sample(name);
        int refused = 0;
        for (int seed = 0; seed < (name.equals("t.xlsx") ? 200 : Integer.getInteger("fuzz.rounds", 1000)); seed++) {
            InputStream in = new ByteArrayInputStream(damage(sample, new SplittableRandom(seed)));
            TableReader reader = Tables.reader().skipBadRows(seed % 3 == 1);
            try {
                Table table = seed % 3 == 2 ? reader.rows(in, name).take(100) : reader.read(in, name);
                Tables.write(table, OutputStream.nullOutputStream());
            } catch (DataException e) {
                assertThat(e.getMessage()).as("seed " + seed).contains(name).doesNotContain("\n", "Exception");
                refused++;
            } catch (RuntimeException e) {
                throw new AssertionError("seed " + seed, e);
            }
        }
        assertThat(refused).isPositive();
    }
}
