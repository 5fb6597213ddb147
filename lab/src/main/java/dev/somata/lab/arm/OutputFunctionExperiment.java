package dev.somata.lab.arm;

import dev.somata.PredictionOptions;
import dev.somata.Regressor;
import dev.somata.Som;
import dev.somata.SomTrainer;
import dev.somata.check.DataException;
import dev.somata.dataset.Validation;
import dev.somata.encoder.Scaling;
import dev.somata.lab.trial.Check;
import dev.somata.lab.trial.Outcome;
import dev.somata.lab.trial.Spread;
import dev.somata.lab.trial.Trial;
import dev.somata.lattice.Lattice;
import dev.somata.map.Rule;
import dev.somata.map.Start;
import dev.somata.output.OutputFunction;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The experiment of Hecht, Lefort and Gepperth: how much does the output function matter? Several 20x20 maps learn the
 * arm's joint angles from random starts. On each, a linear readout learns the hand's position from each output function,
 * and is judged on a random tenth of the log.
 *
 * @param rows the length of the log
 * @param maps how many unfolded maps to average over
 * @param rule the paper's is the online rule
 */
public record OutputFunctionExperiment(int rows, int maps, Rule rule, long seed) {
    /** The standard deviation of every Gaussian, in degrees. */
    private static final double WIDTH = 200;

    public static final int PAPER_MAPS = 10;

    private static final Lattice LATTICE = Lattice.rect(20, 20);
    private static final int TRIES_PER_MAP = 5;

    /** The output functions, with the errors that the paper prints for them. */
    private static final List<Entrant> ENTRANTS = List.of(
            new Entrant("bmu", OutputFunction.bmu(), new Spread(7.6, 1.5)),
            new Entrant("gaussian", OutputFunction.gaussian(WIDTH), new Spread(1.04, 0.3)),
            new Entrant("softmax p=1", OutputFunction.softmax(WIDTH, 1), new Spread(1.14, 0.3)),
            new Entrant("softmax p=10", OutputFunction.softmax(WIDTH, 10), new Spread(2.09, 0.5)),
            new Entrant("softmax p=25", OutputFunction.softmax(WIDTH, 25), new Spread(4.47, 1.3)),
            new Entrant("softmax p=100", OutputFunction.softmax(WIDTH, 100), new Spread(7.08, 1)));

    private record Entrant(String name, OutputFunction function, Spread paper) {}

    /**
     * One output function's result. Each error is the mean distance from the predicted to the true hand, in millimetres.
     *
     * @param errors one for each map
     * @param untrained on a map whose random prototypes have learned nothing
     */
    public record Score(String name, List<Double> errors, double untrained, Spread paper) {
        public Spread measured() {
            return Spread.of(errors.stream().mapToDouble(error -> error));
        }
    }

    /**
     * What the experiment found.
     *
     * @param scores {@code bmu}, {@code gaussian}, and then {@code softmax} by rising power
     * @param rejectedMaps how many maps were not unfolded, and were replaced
     * @param kept the test rows, the first map and its readouts
     */
    public record Result(long trainingRows, long testRows, List<Score> scores, int rejectedMaps, Outcome kept) {}

    public OutputFunctionExperiment {
        Check.that(rows >= 1000, "the experiment needs at least 1000 rows, not " + rows);
        Check.between("--maps", maps, 1, 1000);
    }

    public Result run(Workers workers, Progress progress) {
        Table log = new Babbling(Arm.BARE, seed).take(rows);
        SplittableRandom random = new SplittableRandom(seed).split();
        BitSet heldOut = new BitSet();
        random.ints(0, rows).distinct().limit((rows + 9L) / 10).forEach(heldOut::set);
        Table test = log.pick(heldOut.stream().asLongStream().toArray());
        heldOut.flip(0, rows);
        Table training = log.pick(heldOut.stream().asLongStream().toArray());

        Trial trial = new Trial(seed, workers);
        SomTrainer trainer = Som.trainer()
                .inputs(Arm.ANGLES)
                .scaling(Scaling.NONE)
                .lattice(LATTICE)
                .rule(rule)
                .start(Start.RANDOM)
                .threads(workers.threads());
        Outcome kept = new Outcome().keep("test", test);
        List<double[]> errors = new ArrayList<>();
        int rejected = 0;
        while (errors.size() < maps) {
            progress.advanced("maps", errors.size(), maps + 1);
            Som map = trainer.seed(random.nextLong()).fit(training);
            if (map.health().isHealthy()) {
                List<Regressor> readouts = readouts(map, training, trial);
                if (errors.isEmpty()) {
                    kept.keep("map", map);
                    IntStream.range(0, ENTRANTS.size())
                            .forEach(e -> kept.keep(ENTRANTS.get(e).name(), readouts.get(e)));
                }
                errors.add(errors(readouts, test, workers));
            } else if (++rejected > (long) TRIES_PER_MAP * maps) {
                throw new DataException(rejected + " maps did not unfold; the last was " + map.health());
            }
        }
        progress.advanced("maps", maps, maps + 1);
        double[] untrained =
                errors(readouts(trainer.seed(seed).epochs(0).fit(training), training, trial), test, workers);
        List<Score> scores = IntStream.range(0, ENTRANTS.size())
                .mapToObj(e -> new Score(
                        ENTRANTS.get(e).name(),
                        errors.stream().map(ofMap -> ofMap[e]).toList(),
                        untrained[e],
                        ENTRANTS.get(e).paper()))
                .toList();
        return new Result(training.rows(), test.rows(), scores, rejected, kept);
    }

    private static List<Regressor> readouts(Som map, Table training, Trial trial) {
        return ENTRANTS.stream()
                .map(entrant -> trial.readout(map)
                        .outputFunction(entrant.function())
                        .validation(Validation.RANDOM)
                        .fit(training, Arm.POSITION))
                .toList();
    }

    private static double[] errors(List<Regressor> readouts, Table test, Workers workers) {
        PredictionOptions options = PredictionOptions.defaults().threads(workers.threads());
        return readouts.stream()
                .mapToDouble(model -> 1000 * model.evaluate(test, options).meanDistance())
                .toArray();
    }
}
