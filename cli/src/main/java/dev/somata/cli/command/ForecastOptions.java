package dev.somata.cli.command;

import dev.somata.RegressorTrainer;
import dev.somata.SequenceTrainer;
import dev.somata.cli.frame.Help;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.Settings;
import dev.somata.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code fit --sequence} and {@code learn --sequence}. */
final class ForecastOptions {
    @Mixin
    private SequenceOptions sequence;

    @Option(
            names = "--horizon",
            order = Help.SEQUENCES,
            paramLabel = "N",
            description = "Predict N steps ahead (default: 1). With 0, predict the present from the other columns.")
    private @Nullable Integer horizon;

    @Option(
            names = "--known",
            order = Help.SEQUENCES,
            paramLabel = "COLS",
            split = ",",
            hideParamSyntax = true,
            description = "Inputs whose future is known, such as holidays or planned torques.")
    private List<String> known = new ArrayList<>();

    @Option(
            names = "--season",
            order = Help.SEQUENCES,
            paramLabel = "N",
            description = "The steps after which the target repeats (default: found in the data).")
    private @Nullable Integer season;

    boolean given() {
        return sequence.given(horizon != null || season != null || !known.isEmpty());
    }

    SequenceTrainer trainer(
            Job job, @Nullable String group, RegressorTrainer behind, InputOptions columns, MapOptions map) {
        return new Settings<>(sequence.trainer(job, group, columns, map, behind).known(known))
                .given(horizon, SequenceTrainer::horizon)
                .given(season, SequenceTrainer::season)
                .get();
    }

    Table read(
            Job job,
            ReadingOptions reading,
            Path data,
            InputOptions columns,
            @Nullable String group,
            List<String> targets,
            boolean classify) {
        List<String> needed = Stream.concat(targets.stream(), known.stream()).toList();
        return sequence.read(job, reading, data, columns, group, classify ? targets : List.of(), needed);
    }
}
