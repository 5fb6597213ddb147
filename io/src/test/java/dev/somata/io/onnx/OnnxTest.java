package dev.somata.io.onnx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.somata.Classifier;
import dev.somata.Model;
import dev.somata.PredictionOptions;
import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.Som;
import dev.somata.encoder.Transform;
import dev.somata.internal.check.Internals;
import dev.somata.internal.encode.Coding;
import dev.somata.internal.encode.ColumnTransform;
import dev.somata.internal.encode.Moments;
import dev.somata.internal.format.ModelFile;
import dev.somata.internal.format.Node;
import dev.somata.internal.model.BuiltIn;
import dev.somata.internal.model.Fit;
import dev.somata.internal.model.Mixture;
import dev.somata.internal.model.WarpedMap;
import dev.somata.lattice.Lattice;
import dev.somata.map.Codebook;
import dev.somata.map.MapTraining;
import dev.somata.map.Match;
import dev.somata.output.Family;
import dev.somata.output.OutputFunction;
import dev.somata.readout.ReadoutKind;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Exported models, run in ONNX Runtime with its default optimizations. */
class OnnxTest {
    private static final Table TRAINING = rows(120, 1, 1);

    /** Reaches far beyond the training rows, and has a level and gaps that they lack. */
    private static final Table NEW = rows(300, 2, 4);

    @TempDir
    Path folder;

    /** An even column, a level, a skewed column, a heavy-tailed one with gaps, and a target like each of the three. */
    private static Table rows(int count, long seed, double reach) {
        SplittableRandom random = new SplittableRandom(seed);
        List<String> levels = reach > 1
                ? List.of("oak", "elm", "\u00e9rable", "ash", "", "OAK", "Elm")
                : List.of("oak", "elm", "\u00e9rable");
        String[] woods = new String[count], sizes = new String[count];
        double[][] cells = new double[count][];
        for (int r = 0; r < count; r++) {
            double spread = r % 3 == 0 ? reach : 1;
            double a = spread * random.nextDouble(-1, 1), b = spread * random.nextGaussian(), c = random.nextGaussian();
            woods[r] = levels.get(random.nextInt(levels.size()));
            double y = Math.sin(3 * a) + 0.3 * b * a + (woods[r].equals("oak") ? 1 : 0);
            sizes[r] = y < 0 ? "small" : y < 1 ? "medium" : "large";
            cells[r] = new double[] {
                reach > 1 && r % 17 == 0 ? Double.NaN : 1e6 + a,
                Math.exp(1.5 * b) - (spread > 1 ? 2 : 0),
                r % 9 == 0 ? Double.NaN : Math.sinh(3 * c),
                y,
                Math.exp(2 * b + a),
                Math.sinh(3 * b)
            };
        }
        return Table.of(List.of("a", "b", "c", "y", "skewed", "heavy"), cells)
                .beside(Table.ofText("wood", woods))
                .beside(Table.ofText("size", sizes));
    }

    private static RegressorTrainer trainer() {
        return Regressor.trainer()
                .inputs("a", "wood", "b", "c")
                .lattice(Lattice.rect(3, 4))
                .effort(Effort.QUICK)
                .threads(1);
    }

    private Map<String, Object> run(Model model, Table table) throws OrtException {
        Path file = folder.resolve("model.onnx");
        Map<String, List<String>> columns = Onnx.write(model, file, model instanceof Regressor ? 0.9 : 0);
        OrtEnvironment runtime = OrtEnvironment.getEnvironment();
        Map<String, OnnxTensor> inputs = new HashMap<>();
        if (columns.containsKey("numbers")) {
            inputs.put(
                    "numbers",
                    OnnxTensor.createTensor(
                            runtime, table.select(columns.get("numbers")).toRows()));
        }
        if (columns.containsKey("categories")) {
            List<List<String>> texts =
                    columns.get("categories").stream().map(table::text).toList();
            String[][] rows = new String[(int) table.rows()][];
            Arrays.setAll(rows, r -> texts.stream().map(column -> column.get(r)).toArray(String[]::new));
            inputs.put("categories", OnnxTensor.createTensor(runtime, rows));
        }
        Map<String, Object> outputs = new HashMap<>();
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            options.setIntraOpNumThreads(1);
            try (OrtSession session = runtime.createSession(file.toString(), options);
                    OrtSession.Result result = session.run(inputs)) {
                for (String name : session.getOutputNames()) {
                    outputs.put(name, result.get(name).orElseThrow().getValue());
                }
            }
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
        return outputs;
    }

    @Test
    void aMixtureOfAnEarlierAndALaterModelPredictsTheSame() throws OrtException {
        Fit earlier = Fit.of(trainer().fit(rows(120, 1, 0.5), "y")),
                later = Fit.of(trainer().fit(rows(120, 1, 1), "y"));
        assertSamePredictions(Internals.make(
                Regressor.class,
                later.with(Mixture.of(earlier.predictor(), later.predictor()).orElseThrow())));
    }

    /** To a millionth of each target's standard deviation. */
    private void assertSamePredictions(Regressor model) throws OrtException {
        Map<String, Object> theirs = run(model, NEW);
        Table ours = model.predict(NEW, PredictionOptions.defaults().novelty().interval(0.9));
        List<String> targets = model.targets().names();
        Table predictions = Table.of(targets, (double[][]) theirs.get("predictions"));
        for (String target : targets) {
            for (String bound : List.of("lower", "upper")) {
                assertThat(Table.of(targets, (double[][]) theirs.get(bound)).numbers(target))
                        .as(bound)
                        .containsExactly(
                                ours.numbers(bound + "_" + target),
                                within(1e-5
                                        * Moments.of(TRAINING.numbers(target)).deviation()));
            }
            assertThat(predictions.numbers(target))
                    .as(target)
                    .containsExactly(
                            ours.numbers("predicted_" + target),
                            within(1e-6 * Moments.of(TRAINING.numbers(target)).deviation()));
        }
        assertThat((double[]) theirs.get("novelty")).containsExactly(ours.numbers("novelty"), within(1e-6));
    }

    static Stream<Arguments> choices() {
        return Arrays.stream(Family.values())
                .flatMap(family -> Arrays.stream(ReadoutKind.values())
                        .flatMap(readout ->
                                Arrays.stream(Match.values()).map(match -> Arguments.of(family, readout, match))));
    }

    @ParameterizedTest
    @MethodSource("choices")
    void everyOutputFunctionReadoutAndMatchPredictsTheSame(Family family, ReadoutKind readout, Match match)
            throws OrtException {
        RegressorTrainer trainer = trainer()
                .outputFunction(BuiltIn.of(family, 1.5, 2))
                .readout(readout)
                .ridge(1e-4);
        assertSamePredictions(trainer.map(MapTraining.defaults().match(match)).fit(TRAINING, "y"));
    }

    @ParameterizedTest
    @EnumSource(names = {"EUCLIDEAN", "MANHATTAN"})
    void aWidthForEachUnitIsIncluded(Match match) throws OrtException {
        Som map = Som.trainer()
                .inputs("a", "wood", "b", "c")
                .lattice(Lattice.rect(3, 4))
                .match(match)
                .fit(TRAINING);
        assertSamePredictions(Regressor.trainer()
                .map(map)
                .outputFunction(OutputFunction.gaussian(1.5).withUnitWidths(map.unitWidths()))
                .readout(ReadoutKind.LOCAL_LINEAR)
                .ridge(1e-4)
                .fit(TRAINING, "y"));
    }

    @ParameterizedTest
    @EnumSource(Transform.class)
    void transformsGapsLimitsAndFadeAreIncluded(Transform transform) throws OrtException {
        Regressor model = trainer().transform(transform).fit(TRAINING, "y", "skewed", "heavy");
        assertThat(model.predict(NEW, PredictionOptions.defaults().novelty()).numbers("novelty"))
                .satisfies(scores -> assertThat(Arrays.stream(scores).filter(s -> s > 1 && s < 2))
                        .isNotEmpty())
                .satisfies(scores ->
                        assertThat(Arrays.stream(scores).filter(s -> s > 2)).isNotEmpty());
        assertSamePredictions(model);
    }

    @Test
    void intervalsThatGrowWithThePredictionAreIncluded() throws OrtException {
        Regressor model = trainer().fit(rows(700, 3, 1), "y", "skewed");
        assertThat(Fit.of(model).intervals().scales()).allMatch(scale -> scale.scales().length > 2);
        assertSamePredictions(model);
    }

    @Test
    void hugeWeightsThatCancelLoseNothing() throws OrtException {
        Regressor model = trainer()
                .inputs("a", "b")
                .plain()
                .lattice(Lattice.rect(6, 6))
                .outputFunction(OutputFunction.gaussian(8))
                .ridge(0)
                .fit(TRAINING, "y");
        assertThat(Arrays.stream(Fit.of(model).predictor().readout().weights()[0])
                        .max()
                        .orElseThrow())
                .isGreaterThan(1e4);
        assertSamePredictions(model);
    }

    @Test
    void aModelOfCategoriesAloneTakesNoNumbers() throws OrtException {
        assertSamePredictions(
                trainer().inputs("wood", "size").outputFunction(Family.GAUSSIAN).fit(TRAINING, "y"));
    }

    @Test
    void numbersBetweenAndBeyondCodesPredictTheSame() throws OrtException {
        double[][] cells = new double[160][];
        Arrays.setAll(cells, r -> new double[] {1e6 - 18 + r % 20, r % 7 / 3.0, r % 2 + 0.01 * Math.sin(r)});
        Regressor model = trainer().inputs("a", "b").fit(Table.of(List.of("a", "b", "y"), cells), "y");
        assertThat(Fit.of(model).predictor().encoder().coding(0).transform()).isInstanceOf(ColumnTransform.Level.class);
        assertSamePredictions(model);
    }

    @Test
    void everyCurveIsUndone() throws OrtException {
        List<ColumnTransform> curves = List.of(
                new ColumnTransform.Log(0.5, 2),
                new ColumnTransform.Asinh(3),
                new ColumnTransform.Quantile(new double[] {0, 1, 5}, new double[] {-1, 0, 0.5}));
        Regressor fitted =
                trainer().plain().outputFunction(OutputFunction.gaussian(1)).fit(TRAINING, "y");
        for (ColumnTransform curve : curves) {
            Node node = Node.of(fitted);
            node.node("readout").put("outputs", List.of(new Coding(0, curve, 0.2, 1.5, -1.2, 1.4).toNode()));
            ModelFile.write(folder.resolve("a.som"), node);
            assertSamePredictions(Regressor.load(folder.resolve("a.som")));
        }
    }

    @Test
    void anEnsembleGivesTheSamePredictions() throws OrtException {
        Table rows = rows(400, 1, 1);
        SplittableRandom random = new SplittableRandom(5);
        Table steps = Table.ofNumbers(
                "y",
                Arrays.stream(rows.numbers("y"))
                        .map(y -> Math.floor(y) + 0.2 * random.nextGaussian())
                        .toArray());
        Regressor model =
                Regressor.fit(rows.select(List.of("a", "wood", "b", "c")).beside(steps), "y");

        assertThat(Fit.of(model).predictor().readout().features().terms())
                .filteredOn(WarpedMap.class::isInstance)
                .extracting(term -> ((WarpedMap) term).normalized())
                .contains(true, false);
        assertSamePredictions(model);
    }

    @Test
    void datesAreSecondsAndAGapValueIsAGap() throws OrtException {
        SplittableRandom random = new SplittableRandom(3);
        int[] days = random.ints(300, 0, 200).toArray();
        double[] x =
                random.doubles(300).map(value -> value < 0.1 ? -999 : value).toArray();
        Table table = Table.ofText(
                        "date",
                        Arrays.stream(days)
                                .mapToObj(day ->
                                        LocalDate.ofEpochDay(19_000 + day).toString())
                                .toArray(String[]::new))
                .beside(Table.ofNumbers("x", x))
                .beside(Table.ofNumbers(
                        "y",
                        IntStream.range(0, 300)
                                .mapToDouble(r -> days[r] % 7 + Math.max(0, x[r]))
                                .toArray()));
        Regressor model = Regressor.trainer().effort(Effort.QUICK).fit(table, "y");
        Table seconds = model.inputs().bind(table).select(List.of("date")).beside(table.select(List.of("x")));

        assertThat(Table.of((double[][]) run(model, seconds).get("predictions")).numbers("x1"))
                .containsExactly(model.predict(table).numbers("predicted_y"), within(1e-6));
    }

    @Test
    void aClassifierGivesTheSameLabelsAndProbabilities() throws OrtException {
        Classifier model = trainer().forClasses().fit(TRAINING, "size");
        Map<String, Object> theirs = run(model, NEW);
        Table ours = model.predict(NEW, PredictionOptions.defaults().probabilities());
        assertThat((String[]) theirs.get("label")).containsExactlyElementsOf(ours.text("predicted_size"));
        Table probabilities = Table.of(model.classes(), (double[][]) theirs.get("probabilities"));
        for (String label : model.classes()) {
            assertThat(probabilities.numbers(label))
                    .containsExactly(ours.numbers("probability_" + label), within(1e-9));
        }
    }

    @ParameterizedTest
    @EnumSource(Match.class)
    void aMapGivesTheSameUnitsAndDistancesAndSkipsGaps(Match match) throws OrtException {
        Som map = Som.trainer()
                .inputs("y", "b", "wood", "c")
                .lattice(Lattice.hex(3, 4))
                .match(match)
                .fit(TRAINING);
        Map<String, Object> theirs = run(map, NEW);
        Table ours = map.predict(NEW);
        assertThat(Arrays.stream((long[]) theirs.get("unit")).asDoubleStream().toArray())
                .containsExactly(ours.numbers("unit"));
        assertThat((double[]) theirs.get("distance")).containsExactly(ours.numbers("distance"), within(1e-9));
    }

    @Test
    void aCodeIsFoundAsPandasSpellsIt() throws OrtException {
        Som map =
                Som.trainer().inputs("store").lattice(Lattice.chain(3)).fit(Table.ofText("store", "007", "10", "2.5"));
        assertThat((long[]) run(map, Table.ofText("store", "7.0", "10.0", "2.5", "7"))
                        .get("unit"))
                .doesNotContain(-1)
                .isEqualTo(run(map, Table.ofText("store", "007", "10", "2.5", "007"))
                        .get("unit"));
    }

    @Test
    void aRowOnAPrototypeIsAtDistanceZeroAndARowOfGapsHasNoUnit() throws OrtException {
        double[] far = {1e8 + 0.1, 1e8 + 0.2};
        Som map = Som.of(Codebook.of(Lattice.chain(2), new double[][] {{0, 0}, far}));
        Map<String, Object> theirs = run(map, Table.of(new double[][] {far, {Double.NaN, Double.NaN}}));
        assertThat((long[]) theirs.get("unit")).containsExactly(1, -1);
        assertThat((double[]) theirs.get("distance")).containsExactly(0, Double.NaN);
    }

    @Test
    void anOutputFunctionOfYourOwnIsRefused() {
        Regressor model = trainer()
                .plain()
                .outputFunction((squares, activity) -> Arrays.setAll(activity, u -> 1 / (1 + squares[u])))
                .fit(TRAINING, "y");
        assertThatThrownBy(() -> Onnx.write(model, folder.resolve("a.onnx")))
                .hasMessageContaining("own output function");
        assertThat(folder).isEmptyDirectory();
    }
}
