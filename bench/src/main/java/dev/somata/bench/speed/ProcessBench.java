package dev.somata.bench.speed;

import dev.somata.Regressor;
import dev.somata.bench.data.Blobs;
import dev.somata.bench.data.Paper;
import dev.somata.bench.data.RealData;
import dev.somata.bench.harness.Command;
import dev.somata.bench.harness.MissingData;
import dev.somata.bench.harness.Parts;
import dev.somata.bench.harness.Scratch;
import dev.somata.bench.harness.Sheet;
import dev.somata.bench.harness.Timing;
import dev.somata.bench.peer.Comparison;
import dev.somata.bench.peer.MapJob;
import dev.somata.bench.peer.Peer;
import dev.somata.bench.peer.Performance;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * Whole processes: the paper's fit from CSV to a saved model beside pandas and NumPy, and a tiny map beside a bare JVM.
 */
public final class ProcessBench {
    private static final double MOST_START_UPS = 5;
    private static final Timing TIMING = new Timing(5, 8);

    private ProcessBench() {}

    public static void main(String[] arguments) {
        new Parts()
                .add("fit", ProcessBench::fit)
                .add("iris", ProcessBench::iris)
                .run(arguments);
    }

    private static void fit() {
        Table log = Paper.log();
        Path data = Scratch.csv("arm", log), model = Scratch.file("arm.som");
        Command fit = Command.somata("fit", data, "-o", model)
                .options("--target x,y,z --plain --scale none --output-function gaussian")
                .and("--grid", Paper.SIDE + "x" + Paper.SIDE, "--width", Paper.WIDTH, "--epochs", MapJob.EPOCHS);
        Performance ours = Performance.missing(
                TIMING.seconds(fit::run), Regressor.load(model).evaluate(log).meanDistance());
        Supplier<Peer.Whole> numPy = () -> Peer.NUMPY_COMMANDS.whole(
                Timing.ONCE,
                "fit",
                data,
                Scratch.file("arm.npz"),
                Paper.SIDE,
                MapJob.EPOCHS,
                Paper.WIDTH,
                "x",
                "y",
                "z");
        Performance theirs = Performance.missing(
                TIMING.least(() -> numPy.get().processSeconds()), numPy.get().error());
        new Comparison("From CSV to a saved model, as whole processes; NumPy reads with pandas")
                .add("the paper's fit on the arm", ours, Peer.NUMPY_COMMANDS, theirs, 1);
    }

    private static void iris() {
        Path data = irisOrLike();
        double map = Timing.STEADY.seconds(Command.somata("map", data, "-o", Scratch.file("iris.som"))::run);
        double bare = Timing.STEADY.seconds(Command.java(OneLine.class, "bench/target/classes")::run);
        new Sheet("A tiny job, as a whole process")
                .column("job", 34)
                .columns("Somata s", "a JVM that prints one line, s", "times as long", "target at most")
                .row(
                        "map " + data.getFileName(),
                        map,
                        bare,
                        map / bare,
                        Comparison.verdict(MOST_START_UPS, map <= MOST_START_UPS * bare));
    }

    private static Path irisOrLike() {
        try {
            return RealData.file(RealData.IRIS);
        } catch (MissingData e) {
            return Scratch.csv("simulated-150x4", Blobs.of(150, 4, 3, 3, 1).labelled());
        }
    }

    /** The yardstick for start-up. */
    public static final class OneLine {
        private OneLine() {}

        public static void main(String[] arguments) {
            System.out.println("one line");
        }
    }
}
