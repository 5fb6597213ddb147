package dev.somata.cli;

import dev.somata.cli.terminal.Streams;
import java.io.OutputStream;
import java.util.List;

/**
 * Runs the common commands once on a tiny table, in the current folder, so that the launcher can list the classes that
 * they load and have the JVM archive them.
 */
final class Rehearsal {
    private static final List<String> COMMANDS = List.of(
            "lab arm-data --rows 150 -o rehearsal.csv",
            "map rehearsal.csv --grid 5x5 -o rehearsal.som",
            "predict rehearsal.som rehearsal.csv",
            "inspect rehearsal.som --json",
            "fit rehearsal.csv --target x --effort quick -o rehearsal.som",
            "predict rehearsal.som rehearsal.csv --interval 0.9",
            "evaluate rehearsal.som rehearsal.csv",
            "map --help");

    private Rehearsal() {}

    public static void main(String[] args) {
        Main.prepare();
        Streams streams = new Streams(System.in, OutputStream.nullOutputStream(), System.err, false);
        COMMANDS.forEach(command -> Somata.run(streams, command.split(" ")));
    }
}
