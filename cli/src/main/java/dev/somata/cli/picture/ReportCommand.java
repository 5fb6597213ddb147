package dev.somata.cli.picture;

import dev.somata.check.Require;
import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.Page;
import dev.somata.cli.frame.Result;
import dev.somata.report.Report;
import dev.somata.store.Node;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        header = "Write an interactive page about a model.",
        description =
                "It is one file, which works offline. With DATA it contains some of the rows, unless --no-rows is given.",
        footer = {
            "  somata report houses.som houses.csv -o houses.html",
            "  somata report iris.som -o iris.html --title \"Three irises\""
        })
public final class ReportCommand extends Job {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE.html",
            description = "The page to write.")
    private Path output;

    @Option(names = "--title", paramLabel = "TEXT", description = "The page's headline.")
    private String title = "";

    @Mixin
    private Subject subject;

    @Override
    protected Result run() {
        Require.that(
                output.toString().matches("(?is).*\\.html?"),
                "a report's name must end in .html, unlike " + output + "; for a picture, see somata plot");
        Report report = subject.open(this, output).title(title);
        report.save(output);
        return new Result(
                new Node()
                        .put("file", output.toString())
                        .put("views", report.views())
                        .put("contains_rows", subject.showsRows()),
                new Page()
                        .line("Wrote " + output
                                + (subject.showsRows()
                                        ? ", which contains rows of the data; --no-rows leaves them out"
                                        : "")));
    }
}
