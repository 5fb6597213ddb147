package dev.somata.cli.lab;

import dev.somata.check.Require;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.Result;
import dev.somata.lab.arm.Arm;
import dev.somata.lab.arm.Babbling;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        header = "Write a log of the simulated arm.",
        description = "The arm moves between random poses and is sampled twice a second. Each row has the joint angles"
                + " q1 to q7 in degrees and the hand's position x, y, z in metres, in time order.",
        footer = {
            "  somata lab arm-data -o arm.csv",
            "  somata lab arm-data -o tool.csv --rows 20000 --seed 2 --tool 0.2"
        })
final class ArmDataCommand extends Job {
    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The CSV file to write (default: standard output).")
    private @Nullable Path output;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "How many samples (default: ${DEFAULT-VALUE}, as in the paper).")
    private int rows = Babbling.PAPER_ROWS;

    @Option(
            names = "--tool",
            paramLabel = "METRES",
            description = "The length of a tool in the hand; x, y, z are then its tip.")
    private double tool;

    @Override
    protected Result run() {
        Require.positive("--rows", rows);
        Arm arm = new Arm(tool);
        checkTableOutput(output);
        stage("simulate");
        return write(new Babbling(arm, seed()).take(rows), output);
    }
}
