package dev.somata.cli.command;

import dev.somata.encoder.Scaling;
import dev.somata.encoder.Transform;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which columns a model reads, and how it encodes them. */
final class InputOptions {
    private static final int ORDER = 10;

    @Option(
            names = "--inputs",
            order = ORDER,
            paramLabel = "COLS",
            split = ",",
            hideParamSyntax = true,
            description = "The input columns (default: every usable one).")
    List<String> inputs = new ArrayList<>();

    @Option(
            names = "--ignore",
            order = ORDER,
            paramLabel = "COLS",
            split = ",",
            hideParamSyntax = true,
            description = "Columns to leave out.")
    List<String> ignored = new ArrayList<>();

    @Option(
            names = "--weight",
            order = ORDER,
            paramLabel = "COL",
            description = "The column that holds each row's weight.")
    @Nullable
    String weight;

    @Option(
            names = "--scale",
            order = ORDER,
            paramLabel = "HOW",
            description = "standard (default), range or none, which also turns transforms off.")
    @Nullable
    Scaling scaling;

    @Option(
            names = "--transform",
            order = ORDER,
            paramLabel = "HOW",
            description = "For skewed columns: auto (default), none, log, asinh or quantile.")
    @Nullable
    Transform transform;
}
