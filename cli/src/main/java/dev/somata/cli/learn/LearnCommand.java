package dev.somata.cli.learn;

import dev.somata.ForecastLearner;
import dev.somata.Learner;
import dev.somata.MapLearner;
import dev.somata.Model;
import dev.somata.OnlineLearner;
import dev.somata.RegressorTrainer;
import dev.somata.SequenceModel;
import dev.somata.Som;
import dev.somata.check.DataException;
import dev.somata.cli.frame.Destinations;
import dev.somata.cli.frame.FileKind;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.Settings;
import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.syntax.Section;
import dev.somata.cli.terminal.Result;
import dev.somata.cli.train.InputOptions;
import dev.somata.cli.train.MapOptions;
import dev.somata.cli.train.ReadoutOptions;
import dev.somata.encoder.Schema;
import dev.somata.internal.check.Names;
import dev.somata.internal.check.Require;
import dev.somata.io.RowReader;
import dev.somata.online.LearningOptions;
import dev.somata.table.Column;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

public final class LearnCommand extends Job {
    private final Path data = arguments
            .operand("DATA", "A table, or - for standard input, which need never end.")
            .requiredPath();

    private final List<String> targets = arguments
            .option("--target COLS", "The columns to predict (default: those of the --from model).")
            .list();

    private final Path output =
            arguments.option("-o, --output MODEL", "The checkpoint to write.").requiredPath();

    private final @Nullable Path from = arguments
            .option("--from MODEL", "A model, map or checkpoint to go on from. It may be the output.")
            .path();

    private final @Nullable Integer forget = arguments
            .option("--forget ROWS", "Remember only about this many rows (default: all since the system last changed).")
            .integer();

    private final boolean freezeMap = arguments
            .option("--freeze-map", "Keep the map where it is when the inputs move.")
            .flag();

    private final boolean realTime = arguments
            .option("--real-time", "Never wait for a retraining. Two runs may then differ.")
            .flag();

    private final boolean gaps = arguments
            .option("--gaps", "Learn rows that lack a numeric input, too.")
            .flag();

    private final boolean classify = arguments
            .option("--classify", "Take the target's values as labels, though they look like numbers.")
            .flag();

    private final @Nullable Path predictions = arguments
            .option("--predictions FILE", "Write each row's prediction as it arrives; - is standard output.")
            .path();

    private final List<String> keep = arguments
            .option("--keep COLS", "Columns of DATA to copy before the predictions.")
            .list();

    private final @Nullable Double interval = arguments
            .option("--interval SHARE", "Add lower_ and upper_ bounds that hold this share of the true values.")
            .number();

    private final InputOptions columns = new InputOptions(arguments);
    private final MapOptions map = new MapOptions(arguments);
    private final ReadoutOptions readout = new ReadoutOptions(arguments);
    private final ForecastStreamOptions sequence = new ForecastStreamOptions(arguments);
    private final ReadingOptions reading = new ReadingOptions(arguments);

    public LearnCommand(Arguments arguments) {
        super(arguments);
    }

    @Override
    protected About about() {
        return new About("Learn from a stream, row by row.")
                .description(
                        "Each row is predicted and then learned, in bounded memory. MODEL is saved now and then, at the end"
                                + " and on Ctrl-C. It opens like any model, and --from goes on from it exactly. It holds rows of the"
                                + " stream. A bad row is reported and passed over.")
                .examples(
                        "somata learn arm.csv --target x,y,z -o arm.som",
                        "robot | somata learn - --from arm.som --real-time -o arm.som --predictions -",
                        "somata learn more-flowers.csv --from iris.som -o iris.som");
    }

    @Override
    protected Result run() {
        check();
        CheckpointLock lock = new CheckpointLock(output);
        try (lock) {
            return learn(from == null ? null : load(from));
        }
    }

    private Result learn(@Nullable Model start) {
        try (RowReader reader = reading.rows(
                this,
                data,
                settings -> start == null
                        ? settings
                        : ReadingOptions.typed(settings, start.inputs().columns()))) {
            RowSource table = new RowSource(
                    reader, Destinations.isStandard(data) ? "standard input" : data.toString(), progress());
            OnlineLearner learner = learner(start, table);
            return new Session(this, learner, interval)
                    .run(
                            table.rows(learner, columns.weight, keep),
                            output,
                            predictions,
                            table.spelled(keep),
                            table::skipped);
        }
    }

    private OnlineLearner learner(@Nullable Model start, RowSource table) {
        if (sequence.given() || start instanceof SequenceModel) {
            return forecasting(table);
        }
        if (from != null && start instanceof Som && targets.isEmpty()) {
            return continuedMap(from);
        }
        return from == null || start instanceof Som ? cold(table, (Som) start) : continued(from, table);
    }

    private void check() {
        Require.that(
                from != null || !targets.isEmpty(),
                "name the columns to predict with --target, or a model to go on from with --from");
        Require.that(!classify || targets.size() <= 1, "--classify takes one target, not " + targets.size());
        Require.that(predictions != null || keep.isEmpty(), "--keep needs --predictions");
        Require.that(
                interval == null || (interval > 0 && interval < 1), "--interval must lie between 0 and 1, such as 0.9");
        options(LearningOptions.defaults());
        checkOutput(
                from != null && Destinations.isSame(from, output) ? FileKind.RESUMED : FileKind.MODEL, output, data);
        if (predictions != null) {
            checkTableOutput(predictions, data, output, from == null ? output : from);
            Require.that(
                    !predictions
                            .toAbsolutePath()
                            .normalize()
                            .equals(output.toAbsolutePath().normalize()),
                    "--predictions and -o name the same file");
        }
    }

    private LearningOptions options(LearningOptions saved) {
        LearningOptions options = forget == null ? saved : saved.forget(forget);
        options = realTime ? options.realTime() : options;
        options = freezeMap ? options.freezeMap() : options;
        options = arguments.has("--seed") ? options.seed(seed()) : options;
        return (gaps ? options.allowGaps() : options).threads(threads());
    }

    /** No error, so that the command line which began a checkpoint can go on with it by adding --from. */
    private void noteIdleOptions() {
        List<String> idle = new ArrayList<>(
                arguments.given(Set.of(Section.COLUMNS, Section.MAP, Section.READOUT, Section.SEQUENCES)));
        idle.removeAll(List.of("--weight", "--sequence"));
        if (!idle.isEmpty()) {
            progress().notice("the settings of " + from + " apply, and not " + String.join(", ", idle));
        }
    }

    private ForecastLearner forecasting(RowSource table) {
        Require.that(
                interval == null,
                "a forecaster that is learning writes no intervals; predict gives them from its checkpoint");
        ForecastLearner learner;
        if (from == null) {
            Require.that(!classify, "to forecast a class, fit a model with --sequence first, and go on with --from");
            learner = sequence.cold(
                    this,
                    table,
                    targets,
                    columns,
                    map,
                    readout.trainer(progress()),
                    options(LearningOptions.defaults()),
                    isInteractive());
        } else {
            noteIdleOptions();
            learner = ForecastLearner.load(from, this::options);
            requireTargets(learner.targets(), table);
        }
        return learner;
    }

    private MapLearner continuedMap(Path file) {
        Require.that(
                predictions == null && interval == null && forget == null && !freezeMap,
                file
                        + " is an unsupervised map, so --predictions, --interval, --forget and --freeze-map need a --target");
        noteIdleOptions();
        return MapLearner.load(file);
    }

    private Learner continued(Path file, RowSource table) {
        noteIdleOptions();
        Learner learner = Learner.load(file, this::options);
        requireTargets(learner.targets(), table);
        return learner;
    }

    private void requireTargets(Schema predicted, RowSource table) {
        Require.that(
                targets.isEmpty()
                        || Set.copyOf(table.spelled(targets)).equals(Set.copyOf(table.spelled(predicted.names()))),
                from + " predicts " + String.join(", ", predicted.names()) + ", so --target cannot name other columns");
    }

    /** @param frozen a map to learn a readout on */
    private Learner cold(RowSource table, @Nullable Som frozen) {
        List<String> predicted = table.spelled(targets);
        List<String> named = table.spelled(columns.inputs);
        Require.that(Set.copyOf(predicted).size() == predicted.size(), "a target is named twice");
        Require.that(Collections.disjoint(named, predicted), "a target cannot be an input too");
        List<String> offered = table.inputs(columns, targets);
        List<String> labels = table.spelled(reading.categorical());
        Schema outputs = table.schema(predicted, name -> classify || labels.contains(name), isInteractive());
        Schema inputs = frozen != null ? frozen.inputs() : table.schema(offered, labels::contains, isInteractive());
        if (frozen == null && named.isEmpty()) {
            inputs = withoutEmpty(inputs, table);
        }
        RegressorTrainer trainer = new Settings<>(readout.trainer(this, columns, map))
                .given(frozen, (settings, som) -> settings.map(som))
                .get()
                .inputs(named.isEmpty() ? named : offered);
        return trainer.learner(inputs, outputs, options(LearningOptions.defaults()));
    }

    /** Whether somebody may be waiting for each row's prediction before sending the next. */
    private boolean isInteractive() {
        return predictions != null && !Files.isRegularFile(data);
    }

    private Schema withoutEmpty(Schema inputs, RowSource table) {
        Map<Boolean, List<Column>> filled =
                inputs.columns().stream().collect(Collectors.partitioningBy(column -> table.hasValues(column.name())));
        Schema kept = new Schema(filled.getOrDefault(true, List.of()));
        if (kept.size() == 0) {
            throw new DataException(data + " has no row with a value in any column that could be an input");
        }
        if (kept.size() < inputs.size()) {
            progress()
                    .notice("left out " + Names.quoted(new Schema(filled.getOrDefault(false, List.of())).names())
                            + ": the first rows have no values there");
        }
        return kept;
    }
}
