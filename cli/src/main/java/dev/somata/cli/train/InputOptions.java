package dev.somata.cli.train;

import dev.somata.cli.syntax.ArgumentGroup;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.syntax.Section;
import dev.somata.encoder.Scaling;
import dev.somata.encoder.Transform;
import dev.somata.internal.check.Names;
import dev.somata.internal.check.Require;
import dev.somata.internal.map.MapEncoding;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which columns a model reads, and how it encodes them. */
public final class InputOptions extends ArgumentGroup {
    public final List<String> inputs = arguments
            .option("--inputs COLS", "The input columns (default: every usable one).")
            .list();

    public final List<String> ignored =
            arguments.option("--ignore COLS", "Columns to leave out.").list();

    public final @Nullable String weight = arguments
            .option("--weight COL", "The column that holds each row's weight.")
            .text();

    final @Nullable Scaling scaling = arguments
            .option("--scale HOW", "standard (default), range or none, which also turns transforms off.")
            .choice(Scaling.class);

    final List<String> transforms = arguments
            .option(
                    "--transform HOW",
                    "For skewed columns: auto (default), none, log, asinh or quantile. map also takes asinh:150, and COL=HOW.")
            .list();

    public InputOptions(Arguments arguments) {
        super(arguments.under(Section.COLUMNS));
    }

    /** The one transform of all columns, for a model that takes no other. */
    @Nullable
    Transform transform() {
        Require.that(
                transforms.size() <= 1 && transforms.stream().noneMatch(how -> how.matches(".*[:=].*")),
                "only map, without --sequence, takes a --transform for single columns or a cofactor");
        return transforms.isEmpty()
                ? null
                : MapEncoding.GivenTransform.parse(transforms.get(0)).kind();
    }

    /** The ignored columns whose cells need not even be read: all but the weight and those {@code needed} otherwise. */
    List<String> unread(List<String> needed) {
        List<String> keys = Stream.concat(needed.stream(), Stream.ofNullable(weight))
                .map(Names::key)
                .toList();
        return ignored.stream().filter(name -> !keys.contains(Names.key(name))).toList();
    }
}
