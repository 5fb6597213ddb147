package dev.somata.cli.command;

import dev.somata.check.Names;
import dev.somata.cli.frame.Help;
import dev.somata.encoder.Scaling;
import dev.somata.encoder.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which columns a model reads, and how it encodes them. */
final class InputOptions {
    @Option(
            names = "--inputs",
            order = Help.COLUMNS,
            paramLabel = "COLS",
            split = ",",
            hideParamSyntax = true,
            description = "The input columns (default: every usable one).")
    List<String> inputs = new ArrayList<>();

    @Option(
            names = "--ignore",
            order = Help.COLUMNS,
            paramLabel = "COLS",
            split = ",",
            hideParamSyntax = true,
            description = "Columns to leave out.")
    List<String> ignored = new ArrayList<>();

    @Option(
            names = "--weight",
            order = Help.COLUMNS,
            paramLabel = "COL",
            description = "The column that holds each row's weight.")
    @Nullable
    String weight;

    @Option(
            names = "--scale",
            order = Help.COLUMNS,
            paramLabel = "HOW",
            description = "standard (default), range or none, which also turns transforms off.")
    @Nullable
    Scaling scaling;

    @Option(
            names = "--transform",
            order = Help.COLUMNS,
            paramLabel = "HOW",
            description = "For skewed columns: auto (default), none, log, asinh or quantile.")
    @Nullable
    Transform transform;

    /** The ignored columns whose cells need not even be read: all but the weight and those {@code needed} otherwise. */
    List<String> unread(List<String> needed) {
        List<String> keys = Stream.concat(needed.stream(), Stream.ofNullable(weight))
                .map(Names::key)
                .toList();
        return ignored.stream().filter(name -> !keys.contains(Names.key(name))).toList();
    }
}
