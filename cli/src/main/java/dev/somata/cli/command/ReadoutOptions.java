package dev.somata.cli.command;

import dev.somata.RegressorTrainer;
import dev.somata.check.Require;
import dev.somata.cli.frame.Help;
import dev.somata.cli.frame.Settings;
import dev.somata.output.Family;
import dev.somata.readout.ReadoutKind;
import dev.somata.run.Progress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What stands between a map and its predictions, for every command that trains a readout. */
final class ReadoutOptions {
    @Option(
            names = "--output-function",
            order = Help.READOUT,
            paramLabel = "NAME",
            description = "bmu, gaussian, softmax or laplace.")
    private @Nullable Family family;

    @Option(
            names = "--width",
            order = Help.READOUT,
            paramLabel = "S",
            description = "The output function's width, after scaling.")
    private @Nullable Double width;

    @Option(
            names = "--power",
            order = Help.READOUT,
            paramLabel = "P",
            description = "The softmax's power (default: 1).")
    private @Nullable Double power;

    @Option(names = "--readout", order = Help.READOUT, paramLabel = "KIND", description = "linear or local-linear.")
    private @Nullable ReadoutKind readout;

    @Option(
            names = "--ridge",
            order = Help.READOUT,
            paramLabel = "R",
            description = "The ridge, relative to the Gram matrix's mean diagonal.")
    private @Nullable Double ridge;

    @Option(
            names = "--plain",
            order = Help.READOUT,
            description =
                    "The paper's architecture alone: no transforms, learned metric, column maps, linear term or fade.")
    private boolean plain;

    RegressorTrainer applyTo(RegressorTrainer trainer, Progress progress) {
        Require.that(power == null || family == Family.SOFTMAX, "--power needs --output-function softmax");
        // No error, so that one command line can be run with each output function in turn.
        boolean idleWidth = width != null && family == Family.BMU;
        if (idleWidth) {
            progress.notice("bmu has no width, so --width changes nothing");
        }
        return new Settings<>(plain ? trainer.plain() : trainer)
                .given(family, (settings, kind) -> settings.outputFunction(kind))
                .given(idleWidth ? null : width, RegressorTrainer::width)
                .given(power, RegressorTrainer::power)
                .given(readout, RegressorTrainer::readout)
                .given(ridge, RegressorTrainer::ridge)
                .get();
    }
}
