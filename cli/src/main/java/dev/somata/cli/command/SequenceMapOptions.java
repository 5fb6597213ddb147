package dev.somata.cli.command;

import dev.somata.Regressor;
import dev.somata.SequenceTrainer;
import dev.somata.cli.frame.Destinations;
import dev.somata.cli.frame.Help;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.ReadingOptions;
import dev.somata.cli.frame.Result;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code map --sequence}. */
final class SequenceMapOptions {
    @Mixin
    private SequenceOptions sequence;

    @Option(
            names = "--group",
            order = Help.SEQUENCES,
            paramLabel = "COL",
            description = "Rows with one value in this column are one sequence.")
    private @Nullable String group;

    boolean given() {
        return sequence.given(group != null);
    }

    Result run(
            Job job,
            Path data,
            Path output,
            List<String> labels,
            InputOptions columns,
            MapOptions map,
            ReadingOptions reading) {
        SequenceTrainer trainer =
                sequence.trainer(job, group, columns, map, Regressor.trainer()).labels(labels);
        Destinations.check(output, data);
        return SequenceSummary.saved(
                job, trainer.fitMap(sequence.read(job, reading, data, columns, group, labels, List.of())), output);
    }
}
