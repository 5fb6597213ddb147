package dev.somata.cli.command;

import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.SequenceTrainer;
import dev.somata.SupervisedModel;
import dev.somata.check.Require;
import dev.somata.cli.frame.Destinations;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.Result;
import dev.somata.cli.frame.Settings;
import dev.somata.dataset.Validation;
import dev.somata.table.Column;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        header = "Train a model that predicts some columns from the others.",
        description = "Numeric targets give a regressor, and a text target a classifier. What you set is obeyed, and"
                + " whatever you leave open is chosen on held-out rows.",
        footer = {
            "  somata fit houses.csv --target price -o houses.som",
            "  somata fit digits.csv --target digit --classify --effort quick -o digits.som",
            "  somata fit arm.csv --target x,y,z --plain --grid 20x20 --scale none \\",
            "      --output-function gaussian --width 200 -o arm.som"
        })
public final class FitCommand extends Job {
    @Parameters(paramLabel = "DATA", description = ReadingOptions.DATA)
    private Path data;

    @Option(
            names = "--target",
            required = true,
            paramLabel = "COLS",
            split = ",",
            hideParamSyntax = true,
            description = "The columns to predict.")
    private List<String> targets;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "MODEL",
            description = "The model file to write.")
    private Path output;

    @Option(names = "--classify", description = "Take the target's values as labels, though they look like numbers.")
    private boolean classify;

    @Option(
            names = "--effort",
            paramLabel = "HOW",
            description = "How much to tune: quick, normal (default) or thorough.")
    private @Nullable Effort effort;

    @Option(
            names = "--validate",
            paramLabel = "HOW",
            description = "Hold out random rows or blocks (default: blocks if neighbouring rows are alike).")
    private @Nullable Validation validation;

    @Option(
            names = "--group",
            paramLabel = "COL",
            description =
                    "Rows with one value in this column are held out together; with --sequence, they are one sequence.")
    private @Nullable String group;

    @Mixin
    private InputOptions columns;

    @Mixin
    private MapOptions map;

    @Mixin
    private ReadoutOptions readout;

    @Mixin
    private ForecastOptions sequence;

    @Mixin
    private ReadingOptions reading;

    @Override
    protected Result run() {
        Require.that(!targets.isEmpty(), "--target needs the name of a column");
        Require.that(!classify || targets.size() == 1, "--classify takes one target, not " + targets.size());
        RegressorTrainer trainer = trainer();
        Destinations.check(output, data);
        if (sequence.given()) {
            return fitSequences(trainer);
        }
        List<String> needed =
                Stream.concat(targets.stream(), Stream.ofNullable(group)).toList();
        Table table = reading.read(
                this, data, reader -> reader.ignore(columns.unread(needed)).text(classify ? targets : List.of()));
        SupervisedModel model =
                isClassification(table) ? trainer.fitClassifier(table, targets.get(0)) : trainer.fit(table, targets);
        save(model, output);
        Result summary = SupervisedSummary.of(model);
        summary.page().gap().line("Saved " + output);
        return summary;
    }

    private Result fitSequences(RegressorTrainer behind) {
        Require.that(
                validation != Validation.RANDOM,
                "--sequence holds out blocks, because random rows would give their neighbours away");
        SequenceTrainer trainer = sequence.trainer(this, group, behind, columns, map);
        Table table = sequence.read(this, reading, data, columns, group, targets, classify);
        return SequenceSummary.saved(
                this,
                isClassification(table) ? trainer.fitClassifier(table, targets.get(0)) : trainer.fit(table, targets),
                output);
    }

    private boolean isClassification(Table table) {
        Optional<Column> labels =
                targets.stream().map(table::column).filter(Column::isText).findFirst();
        if (labels.isPresent() && targets.size() > 1) {
            throw new IllegalArgumentException("column \"" + labels.get().name()
                    + "\" holds text, so it must be the only target; fit a model for each");
        }
        return classify || labels.isPresent();
    }

    private RegressorTrainer trainer() {
        RegressorTrainer trainer = readout.applyTo(Regressor.trainer(), progress())
                .map(map.training())
                .inputs(columns.inputs)
                .ignore(columns.ignored)
                .seed(seed())
                .threads(threads())
                .progress(progress());
        return new Settings<>(trainer)
                .given(columns.weight, RegressorTrainer::weight)
                .given(columns.scaling, RegressorTrainer::scaling)
                .given(columns.transform, RegressorTrainer::transform)
                .given(effort, RegressorTrainer::effort)
                .given(validation, RegressorTrainer::validation)
                .given(group, RegressorTrainer::group)
                .get();
    }
}
