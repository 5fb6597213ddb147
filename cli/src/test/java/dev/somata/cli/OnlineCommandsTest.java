package dev.somata.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.somata.Learner;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OnlineCommandsTest {
    private static final String SMALL = " --plain --grid 4x4 --output-function gaussian --width 3";
    private static final List<String> PLANTS = Terminal.plants().lines().toList();

    private Terminal terminal;

    @BeforeEach
    void open(@TempDir Path folder) {
        terminal = new Terminal(folder);
        terminal.write("plants.csv", Terminal.plants());
    }

    private static Process start(String... args) throws IOException {
        List<String> words = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        words.addAll(List.of(args));
        return new ProcessBuilder(words).start();
    }

    private static String plants(int from, int to) {
        return PLANTS.get(0) + "\n" + String.join("\n", PLANTS.subList(1 + from, 1 + to)) + "\n";
    }

    @Test
    void itReportsItsErrorBesideTheLastValuesAndItsCheckpointIsAModel() {
        Terminal.Run run = terminal.run("learn plants.csv --target mass -o a.som --json");
        assertThat(run.output()).contains("last_value", "coverage");
        assertThat(run.number("rows")).isEqualTo(60);
        assertThat(terminal.run("evaluate a.som plants.csv --json").number("nrmse"))
                .isLessThan(0.01);
        assertThat(terminal.run("inspect a.som").output()).contains("mass");
    }

    @Test
    void resumingIntoTheSameFileGivesTheBytesOfOneRun() {
        String command = "learn - --target mass --ignore id --forget 30" + SMALL;
        terminal.pipe(plants(0, 60), command + " -o whole.som").output();
        terminal.pipe(plants(0, 27), command + " -o parts.som").output();
        Terminal.Run rest = terminal.pipe(plants(27, 60), command + " --from parts.som -o parts.som");
        assertThat(rest.output()).contains("Learned 33 rows");
        assertThat(terminal.file("parts.som")).hasSameBinaryContentAs(terminal.file("whole.som"));
    }

    @Test
    void badRowsAreNamedByLineAndChangeNothing() {
        String bad = "900,abc,1,tree,3\n901,1\n902,inf,1,tree,3\n903,nan,1,tree,3\n904,1,1,tree,\n";
        String command = "learn - --target mass --ignore id" + SMALL;
        terminal.pipe(plants(0, 60), command + " -o clean.som").output();
        Terminal.Run run =
                terminal.pipe(plants(0, 30) + bad + plants(30, 60).split("\n", 2)[1], command + " -o dirty.som");
        assertThat(run.output()).contains("Learned 60 rows, skipped 5");
        assertThat(run.err()).contains("line 32", "line 33", "line 34", "line 35", "line 36");
        assertThat(terminal.file("dirty.som")).hasSameBinaryContentAs(terminal.file("clean.som"));
    }

    @Test
    void eachRowGetsItsPredictionEvenWithoutATarget() {
        List<String> lines = terminal.pipe(
                        Terminal.plants() + "061,3,2,bush,\n",
                        "learn - --target mass --ignore id -o a.som --predictions - --keep id --interval 0.9")
                .lines();
        assertThat(lines).hasSize(62).startsWith("id,predicted_mass,lower_mass,upper_mass", "001,,,");
        assertThat(Double.parseDouble(lines.get(61).split(",", -1)[1])).isCloseTo(8, within(0.1));
    }

    @Test
    void aTextTargetIsClassifiedAndAMapIsContinued() {
        assertThat(terminal.run("learn plants.csv --target kind -o kinds.som --json" + SMALL)
                        .number("accuracy"))
                .isGreaterThan(0.85);
        terminal.run("map plants.csv --grid 3x3 -o map.som").output();
        assertThat(terminal.run("learn plants.csv --from map.som -o map.som").output())
                .contains("Learned 60 rows");
        assertThat(terminal.run("predict map.som plants.csv").lines()).hasSize(61);
    }

    @Test
    void mistakesAreRefusedInOneLine() {
        terminal.run("learn plants.csv -o a.som").failsWith(2, "--target");
        terminal.run("learn plants.csv --target mas -o a.som").failsWith(1, "mass");
        terminal.run("learn plants.csv --target mass --forget 0 -o a.som").failsWith(2, "remembered");
        terminal.run("learn plants.csv --target mass -o a.som --predictions plants.csv")
                .failsWith(2, "input");
        terminal.pipe("a,b\n", "learn - --target b -o a.som").failsWith(1, "no row");
        assertThat(terminal.file("a.som")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"solved.csv", "solved.parquet"})
    void solveWritesDatesThatPredictReads(String file) {
        terminal.write(
                "days.csv",
                IntStream.range(0, 200)
                        .mapToObj(day -> LocalDate.of(2020, 1, 1).plusDays(day * 37 % 200) + "," + day % 7 + ","
                                + day * 37 % 200 + "\n")
                        .collect(Collectors.joining("", "day,other,age\n", "")));
        terminal.run("fit days.csv --target age --effort quick -o days.som").output();
        terminal.write("goals.csv", "age\n40.5\n");
        assertThat(terminal.run("solve days.som goals.csv").lines().get(1)).startsWith("2020-02-10T");
        terminal.run("solve days.som goals.csv -o " + file).output();
        Terminal.Run again = terminal.run("predict days.som " + file);
        assertThat(again.err()).isEmpty();
        assertThat(Double.parseDouble(again.lines().get(1))).isCloseTo(40.5, within(0.1));
    }

    @Test
    void solveHoldsInputsAndMarksWhatIsOutOfReach() {
        terminal.run("fit plants.csv --target mass --inputs height,width --effort quick -o a.som")
                .output();
        terminal.write("goals.csv", "name,mass,width\nnear,8,2\nfar,100,2\n");
        Terminal.Run run = terminal.run("solve a.som goals.csv --fix width --keep name");
        assertThat(run.lines().get(0)).isEqualTo("name,height,width,predicted_mass,residual,reached");
        assertThat(Double.parseDouble(run.lines().get(1).split(",", -1)[1])).isCloseTo(3, within(0.01));
        assertThat(run.lines().get(1)).endsWith("true");
        assertThat(run.lines().get(2)).endsWith("false");
        assertThat(run.err()).contains("1 of 2 goals not reached");
        terminal.run("solve a.som goals.csv --fix width=wide").failsWith(2, "needs a number");
        terminal.run("solve a.som goals.csv --bounds heigth=1:2").failsWith(1, "height");
    }

    @Test
    void theArmRecoversFromItsToolWithOrWithoutForgettingAndInAClosedLoop() throws IOException {
        Terminal.Run run = terminal.run("lab adapt --rows 2000 --forget 1200 --laps 2 -o curve.csv --json");
        assertThat(List.of(run.number("forgetting_mm"), run.number("remembering_mm")))
                .allMatch(error -> error < 1.2 * run.number("fresh_fit_mm"));
        assertThat(run.output()).contains("closed_loop");
        assertThat(Files.readAllLines(terminal.file("curve.csv")))
                .hasSize(81)
                .startsWith("rows,tool,forgetting_mm,remembering_mm");
    }

    @Test
    void aSecondProcessCannotLearnIntoTheSameFile() throws IOException, InterruptedException {
        String command = " --target mass --ignore id -o a.som" + SMALL;
        Process first = start(terminal.words("learn - --predictions -" + command));
        first.getOutputStream().write(plants(0, 20).getBytes(StandardCharsets.UTF_8));
        first.getOutputStream().flush();
        assertThat(first.inputReader(StandardCharsets.UTF_8).readLine()).isEqualTo("predicted_mass");
        terminal.run("learn plants.csv" + command).failsWith(1, "another process");
        first.getOutputStream().close();
        assertThat(first.waitFor()).isZero();
        terminal.run("learn plants.csv --from a.som" + command).output();
        assertThat(Learner.load(terminal.file("a.som")).rows()).isEqualTo(80);
        assertThat(terminal.file(".a.som.lock")).doesNotExist();
    }

    @Test
    void aPathTakesBoundedStepsAndDoesNotJump() {
        terminal.run("fit plants.csv --target mass --inputs height,width --effort quick -o a.som")
                .output();
        terminal.write("goals.csv", "mass\n8\n8.1\n12\n");
        List<String> lines = terminal.run("solve a.som goals.csv --path --fix width=2 --max-step 0.1")
                .lines();
        assertThat(lines.subList(1, 4)).map(line -> line.endsWith("true")).containsExactly(true, true, false);
        assertThat(Double.parseDouble(lines.get(3).split(",", -1)[0])).isCloseTo(3.15, within(0.01));
        terminal.run("solve a.som goals.csv --max-step 1").failsWith(2, "--path");
        terminal.run("solve a.som goals.csv --path --prefer height").failsWith(2, "needs a number");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aWaitingStreamIsAnsweredRowByRowAndSavedOnASignal() throws IOException, InterruptedException {
        Process process = start(terminal.words("learn - --target mass --ignore id -o a.som --predictions -" + SMALL));
        BufferedReader answers = process.inputReader(StandardCharsets.UTF_8);
        process.getOutputStream().write((PLANTS.get(0) + "\n").getBytes(StandardCharsets.UTF_8));
        for (int row = 1; row <= 20; row++) {
            process.getOutputStream().write((PLANTS.get(row) + "\n").getBytes(StandardCharsets.UTF_8));
            process.getOutputStream().flush();
            if (row == 1) {
                assertThat(answers.readLine()).isEqualTo("predicted_mass");
            }
            assertThat(answers.readLine()).isNotNull();
        }
        process.toHandle().destroy();
        assertThat(process.waitFor()).isEqualTo(143);
        assertThat(Learner.load(terminal.file("a.som")).rows()).isEqualTo(20);
    }

    /** {@code -Dkills=30} makes it thorough. */
    @Test
    void aKillAtARandomMomentLeavesACheckpointToGoOnFrom() throws IOException, InterruptedException {
        terminal.run("learn plants.csv --target mass --ignore id -o a.som" + SMALL)
                .output();
        byte[] rows = plants(0, 60).getBytes(StandardCharsets.UTF_8);
        SplittableRandom random = new SplittableRandom(1);
        long learned = 60;
        for (int kill = 0; kill < Integer.getInteger("kills", 1); kill++) {
            Process process = start(terminal.words("learn - --from a.som -o a.som --quiet"));
            for (long end = System.nanoTime() + random.nextLong(1_000_000_000L, 3_000_000_000L);
                    System.nanoTime() < end; ) {
                process.getOutputStream().write(rows);
            }
            process.destroyForcibly().waitFor();
            long saved = Learner.load(terminal.file("a.som")).rows();
            assertThat(saved).isGreaterThanOrEqualTo(learned);
            learned = saved;
        }
    }
}
