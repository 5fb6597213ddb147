package dev.somata;

import dev.somata.SupervisedPrediction.Predicted;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Names;
import dev.somata.internal.check.Require;
import dev.somata.internal.dataset.Dataset;
import dev.somata.internal.format.Node;
import dev.somata.internal.model.ConfusionTally;
import dev.somata.internal.model.Explanation;
import dev.somata.internal.model.Fit;
import dev.somata.internal.model.Probabilities;
import dev.somata.predictor.Confusion;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Predicts a class through a map: a readout on one indicator for each class. Immutable and thread-safe. */
public final class Classifier extends SupervisedModel {
    static final String KIND = "classifier";

    Classifier(Fit fit) {
        super(fit);
        Require.that(classes().size() == fit.predictor().outputs(), "the readout does not fit the classes");
    }

    public static ClassifierTrainer trainer() {
        return new ClassifierTrainer();
    }

    /** Predicts this column from the others, with everything tuned. */
    public static Classifier fit(Table table, String target) {
        return trainer().fit(table, target);
    }

    public static Classifier load(Path file) {
        return Model.load(file, Classifier.class);
    }

    /** The labels, as they were written. */
    public List<String> classes() {
        return target().levels();
    }

    private Column target() {
        return targets().columns().get(0);
    }

    /** The likeliest class of a row that holds the {@link #inputs()} in their order. */
    public String predict(double[] row) {
        return classes().get(Probabilities.likeliest(scores(row)));
    }

    /** The probability of each of the {@link #classes()}. */
    public double[] probabilities(double[] row) {
        return probabilitiesOf(scores(row));
    }

    private double[] probabilitiesOf(double[] scores) {
        return parts().predictor().readout().link().probabilities(scores);
    }

    private double[] scores(double[] row) {
        double[] scores = new double[classes().size()];
        outputs(row, scores);
        return scores;
    }

    /** The confusion table of the labelled rows, and the scores of their probabilities. A class that training never saw gets a row, and is always missed. */
    public Confusion evaluate(Table table) {
        return evaluate(table, PredictionOptions.defaults());
    }

    /** As {@link #evaluate(Table)}, with the options' threads and listener. */
    public Confusion evaluate(Table table, PredictionOptions options) {
        List<String> all = Stream.concat(classes().stream(), unseenClasses(table, options.workers()))
                .toList();
        Table truths = new Schema(List.of(Column.text(target().name(), all))).bind(table);
        ConfusionTally confusion = new ConfusionTally(all);
        compare(predict(table, options.probabilities()), truths, (predicted, truth) -> {
            if (!Double.isNaN(truth[0])) {
                confusion.add(
                        (int) truth[0],
                        (int) predicted[0],
                        Arrays.copyOfRange(predicted, 1, 1 + classes().size()));
            }
        });
        requireLabelled(confusion.confusion().rows(), table);
        return confusion.confusion();
    }

    private Stream<String> unseenClasses(Table table, Workers workers) {
        List<String> labels = Dataset.classes(table, target().name(), workers).levels();
        double[] known = targets()
                .bind(Table.ofText(target().name(), labels.toArray(String[]::new)))
                .numbers(target().name());
        return IntStream.range(0, known.length)
                .filter(i -> Double.isNaN(known[i]))
                .mapToObj(labels::get);
    }

    @Override
    PredictedColumns<Predicted> columns(PredictionOptions options) {
        Require.that(options.coverage() == 0, "only a regressor gives intervals; a classifier gives probabilities");
        PredictedColumns<Predicted> columns = new PredictedColumns<>();
        ToIntFunction<double[]> decision = decision(options);
        columns.add(Column.text("predicted_" + target().name(), classes()), row -> decision.applyAsInt(row.outputs()));
        if (options.withProbabilities()) {
            columns.add(
                    classes().stream().map(name -> "probability_" + name).toList(),
                    row -> probabilitiesOf(row.outputs()));
        }
        if (options.withContributions()) {
            Explanation explanation = new Explanation(parts());
            columns.add(
                    contributionNames(""),
                    row -> explanation.of(row.inputs(), row.cursor().fade())[decision.applyAsInt(row.outputs())]);
        }
        return columns;
    }

    /** From the classes' scores to the class that is predicted. */
    private ToIntFunction<double[]> decision(PredictionOptions options) {
        if (options.threshold() == 0) {
            return Probabilities::likeliest;
        }
        int chosen = thresholdClass(options.thresholdClass());
        return scores -> {
            double[] probabilities = probabilitiesOf(scores);
            probabilities[chosen] = probabilities[chosen] >= options.threshold() ? 2 : -1;
            return Probabilities.likeliest(probabilities);
        };
    }

    private int thresholdClass(String label) {
        Confusion heldOut = summary().confusion();
        if (label.isEmpty() && classes().size() == 2 && heldOut != null) {
            return Arrays.stream(heldOut.counts(0)).sum()
                            < Arrays.stream(heldOut.counts(1)).sum()
                    ? 0
                    : 1;
        }
        double cell = target().cellOf(label);
        Require.that(
                !Double.isNaN(cell), "name the class that the threshold is for, one of " + Names.quoted(classes()));
        return (int) cell;
    }

    Node toNode() {
        return new Node().put("kind", KIND).putAll(parts().toNode());
    }

    @Override
    public String toString() {
        return "Classifier of " + target().name() + " on a " + codebook().lattice() + " map";
    }
}
