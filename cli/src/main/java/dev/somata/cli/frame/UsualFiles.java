package dev.somata.cli.frame;

import dev.somata.cli.syntax.Arguments;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The files that many commands take, declared alike. */
public final class UsualFiles {
    /** What the help says of a command's table. */
    public static final String DATA = "A table, a folder of tables, or - for standard input.";

    private UsualFiles() {}

    public static Path model(Arguments arguments) {
        return arguments.operand("MODEL", "A model file.").requiredPath();
    }

    public static Path map(Arguments arguments) {
        return arguments.operand("MODEL", "A model file made by map.").requiredPath();
    }

    public static List<Path> data(Arguments arguments) {
        return arguments
                .operand("DATA", "Tables or folders of tables, or - for standard input.")
                .required()
                .paths();
    }

    public static Path modelOutput(Arguments arguments) {
        return arguments
                .option("-o, --output MODEL", "The model file to write.")
                .requiredPath();
    }

    /** Null stands for standard output. */
    public static @Nullable Path tableOutput(Arguments arguments) {
        return arguments
                .option("-o, --output FILE", "The CSV or .parquet file to write (default: standard output).")
                .path();
    }
}
