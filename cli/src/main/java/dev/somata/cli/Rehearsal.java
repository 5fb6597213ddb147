package dev.somata.cli;

import dev.somata.kernel.LateVectors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Runs the common commands once on a tiny table, in the current folder, so that the launcher can have the JVM archive
 * the classes that they use. Each class that is archived costs every start a few microseconds.
 */
final class Rehearsal {
    private static final List<String> COMMANDS = List.of(
            "map rehearsal.csv -o rehearsal.som",
            "predict rehearsal.som rehearsal.csv --keep kind -o rehearsal-out.csv",
            "evaluate rehearsal.som rehearsal.csv --json",
            "impute rehearsal.som rehearsal.csv",
            "export rehearsal.som -o rehearsal.cod",
            "plot rehearsal.som -o rehearsal.svg",
            "report rehearsal.som rehearsal.csv -o rehearsal.html",
            "fit rehearsal.csv --target kind -o rehearsal.som",
            "evaluate rehearsal.som rehearsal.csv",
            "predict rehearsal.som rehearsal.csv",
            "fit rehearsal.csv --target mass --grid 4x4 --lattice hex -o rehearsal.som",
            "predict rehearsal.som rehearsal.csv --interval 0.9",
            "evaluate rehearsal.som rehearsal.csv",
            "inspect rehearsal.som rehearsal.csv",
            "report rehearsal.som rehearsal.csv -o rehearsal.html",
            "lab arm-data --rows 3000 -o rehearsal-arm.csv",
            "fit rehearsal-arm.csv --target x,y,z --plain --grid 5x5 --output-function gaussian --width 2 -o rehearsal.som",
            "predict rehearsal.som rehearsal-arm.csv -o rehearsal-out.csv",
            "fit rehearsal-arm.csv --target x --grid 3x3 --effort quick -o rehearsal.som",
            "map --help");

    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        // No AOT cache can be written once a class of the vector module is loaded, so the plain twins do all the work.
        LateVectors.offer(VectorModule.bits(), () -> false);
        Files.writeString(Path.of("rehearsal.csv"), table());
        for (String command : COMMANDS) {
            if (Main.run(command.split(" ")) != 0) {
                throw new IllegalStateException(command + " failed");
            }
        }
        VectorModule.offer();
        VectorModule.load();
    }

    /** Two kinds of plant, with a gap now and then. */
    private static String table() {
        SplittableRandom random = new SplittableRandom(1);
        StringBuilder text = new StringBuilder("height,width,age,mass,kind\n");
        for (int row = 0; row < 100; row++) {
            int height = 10 + random.nextInt(90), width = 10 + random.nextInt(30);
            text.append(height / 10.0 + "," + width / 10.0 + "," + (row % 50 == 9 ? "" : random.nextInt(20)) + ",")
                    .append(height * height * width / 100.0 + (height > 50 ? ",tree\n" : ",bush\n"));
        }
        return text.toString();
    }
}
