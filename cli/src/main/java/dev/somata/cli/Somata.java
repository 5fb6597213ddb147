package dev.somata.cli;

import dev.somata.cli.command.DemoCommand;
import dev.somata.cli.command.DoctorCommand;
import dev.somata.cli.command.EvaluateCommand;
import dev.somata.cli.command.ExportCommand;
import dev.somata.cli.command.FitCommand;
import dev.somata.cli.command.ImportCommand;
import dev.somata.cli.command.ImputeCommand;
import dev.somata.cli.command.InspectCommand;
import dev.somata.cli.command.LearnCommand;
import dev.somata.cli.command.MapCommand;
import dev.somata.cli.command.PredictCommand;
import dev.somata.cli.command.SolveCommand;
import dev.somata.cli.frame.Invocation;
import dev.somata.cli.frame.Menu;
import dev.somata.cli.frame.Streams;
import dev.somata.cli.lab.LabCommands;
import dev.somata.cli.picture.PlotCommand;
import dev.somata.cli.picture.ReportCommand;
import java.util.List;

/** The commands, in the order in which the help lists them. */
final class Somata {
    static final String NAME = "somata";
    static final Menu COMMANDS = new Menu("Self-organizing maps that predict, explore and keep learning.")
            .add("demo", DemoCommand.class)
            .add("fit", FitCommand.class)
            .add("map", MapCommand.class)
            .add("predict", PredictCommand.class)
            .add("evaluate", EvaluateCommand.class)
            .add("inspect", InspectCommand.class)
            .add("learn", LearnCommand.class)
            .add("solve", SolveCommand.class)
            .add("impute", ImputeCommand.class)
            .add("export", ExportCommand.class)
            .add("import", ImportCommand.class)
            .add("report", ReportCommand.class)
            .add("plot", PlotCommand.class)
            .add("lab", LabCommands.MENU)
            .add("doctor", DoctorCommand.class)
            .add("completion", CompletionCommand.class)
            .example("somata demo")
            .example("somata fit houses.csv --target price -o houses.som")
            .example("somata predict houses.som new.csv --keep id --interval 0.9")
            .example("somata map iris.csv -o iris.som");

    private Somata() {}

    /** Runs one command line and returns its exit status. */
    static int run(Streams streams, String... args) {
        return new Invocation(streams, List.of(args)).run(NAME, COMMANDS);
    }
}
