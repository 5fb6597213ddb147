package dev.somata.bench;

import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.Som;
import dev.somata.dataset.Dataset;
import dev.somata.encoder.Encoder;
import dev.somata.encoder.Scaling;
import dev.somata.io.Tables;
import dev.somata.lab.arm.Arm;
import dev.somata.lab.arm.Babbling;
import dev.somata.lattice.Lattice;
import dev.somata.output.OutputFunction;
import dev.somata.predictor.Predictor;
import dev.somata.readout.Examples;
import dev.somata.readout.Gram;
import dev.somata.readout.Readout;
import dev.somata.readout.RidgeSolver;
import dev.somata.run.Progress;
import dev.somata.run.Source;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The paper's Gaussian model on the arm, beside NumPy: the readout and batch prediction through the API, then the whole
 * fit and a tiny map as processes. Run it from the repository's root.
 */
public final class ReadoutBench {
    private static final int ROWS = 232_462;
    private static final int WIDTH = 200;

    private ReadoutBench() {}

    public static void main(String[] arguments) throws IOException {
        Table log = new Babbling(Arm.BARE, 1).take(ROWS);
        throughTheApi(log);
        Path folder = Files.createTempDirectory("somata-bench");
        try {
            asProcesses(log, folder);
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
        }
    }

    private static void throughTheApi(Table log) throws IOException {
        Som map = Som.trainer()
                .lattice(Lattice.rect(20, 20))
                .scaling(Scaling.NONE)
                .inputs(Arm.ANGLES)
                .fit(log);
        RegressorTrainer trainer = Regressor.trainer().plain().map(map).outputFunction(OutputFunction.gaussian(WIDTH));
        Regressor model = trainer.fit(log, Arm.POSITION);
        Predictor predictor = model.parts().predictor();
        Readout readout = predictor.readout();
        Workers workers = Workers.all();
        Source<Examples> examples = Dataset.of(log, Arm.POSITION, false, null, workers)
                .examples(predictor.encoder(), new Encoder(model.targets(), readout.outputs(), false));
        double solving = Timing.bestSeconds(() -> new RidgeSolver(readout.features(), workers)
                .solve(List.of(Gram.of(readout.features(), 3, examples, workers, Progress.SILENT)), readout.ridges()));
        double fitting = Timing.bestSeconds(() -> trainer.fit(log, Arm.POSITION));
        double predicting = Timing.bestSeconds(() -> model.predict(log));
        try (Peers rows = new Peers(log.toRows());
                Peers prototypes = new Peers(map.prototypes())) {
            double[] numPy = rows.run("numpy_readout.py", 3, prototypes.file(), WIDTH, 4);
            System.out.printf(
                    Locale.ROOT,
                    "readout: Somata %.3f s (%.1f mm), NumPy %.3f s (%.1f mm): %.2f times; the whole fit on a given map, with its ridge search and diagnosis: %.3f s%n",
                    solving,
                    1000 * model.evaluate(log).meanDistance(),
                    numPy[0],
                    1000 * numPy[2],
                    numPy[0] / solving,
                    fitting);
            System.out.printf(
                    Locale.ROOT,
                    "batch prediction: Somata %.3f s, NumPy %.3f s: %.2f times%n",
                    predicting,
                    numPy[1],
                    numPy[1] / predicting);
        }
    }

    private static void asProcesses(Table log, Path folder) throws IOException {
        Path arm = folder.resolve("arm.csv");
        Path small = folder.resolve("small.csv");
        Path model = folder.resolve("model.som");
        Tables.write(log, arm);
        Tables.write(log.slice(0, 150).select(Arm.ANGLES.subList(0, 4)), small);
        double ours = Timing.bestSeconds(() -> Peers.command(
                "./somata",
                "fit",
                arm,
                "--target",
                "x,y,z",
                "--plain",
                "--grid",
                "20x20",
                "--scale",
                "none",
                "--output-function",
                "gaussian",
                "--width",
                WIDTH,
                "--epochs",
                10,
                "-o",
                model));
        double pandas = Timing.bestSeconds(() -> Peers.script("pandas_fit.py", arm, folder.resolve("model.npz"), 10));
        System.out.printf(
                Locale.ROOT,
                "CSV to saved model: Somata %.2f s, pandas and NumPy %.2f s: %.2f times%n",
                ours,
                pandas,
                pandas / ours);
        double tiny = Timing.bestSeconds(() -> Peers.command("./somata", "map", small, "-o", model));
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        double bare = Timing.bestSeconds(
                () -> Peers.command(java, "-cp", Path.of("bench", "target", "classes"), OneLine.class.getName()));
        System.out.printf(
                Locale.ROOT,
                "map of 150x4: %.0f ms, a JVM that prints one line %.0f ms: %.1f times as long%n",
                1000 * tiny,
                1000 * bare,
                tiny / bare);
    }

    /** The yardstick for start-up. */
    public static final class OneLine {
        private OneLine() {}

        public static void main(String[] arguments) {
            System.out.println("one line");
        }
    }
}
