package dev.somata.cli.picture;

import dev.somata.cli.frame.Job;
import dev.somata.cli.frame.Page;
import dev.somata.cli.frame.Result;
import dev.somata.report.draw.Theme;
import dev.somata.report.figure.Plot;
import dev.somata.store.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        header = "Draw one view of a model as PNG or SVG.",
        description = {
            "Any model:     u-matrix, u-matrix-edges, hits, planes, training",
            "A map:         clusters, classes",
            "A regressor:   prediction, error, errors, relevance, response; with DATA, predicted-vs-true, residuals",
            "A classifier:  prediction, confusion, errors, relevance, response; with DATA, classes",
            "Sequences:     with DATA, also path, and forecast or memory"
        },
        footer = {
            "  somata plot iris.som --view u-matrix -o u-matrix.png",
            "  somata plot houses.som houses.csv --view planes --columns rooms,price -o planes.svg"
        })
public final class PlotCommand extends Job {
    @Option(names = "--view", paramLabel = "NAME", description = "What to draw (default: ${DEFAULT-VALUE}).")
    private String view = "u-matrix";

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "FILE",
            description = "The picture to write: FILE.png or FILE.svg.")
    private Path output;

    @Option(
            names = "--columns",
            paramLabel = "COLS",
            split = ",",
            hideParamSyntax = true,
            description = "The panels to draw, of a view that has one for each column or target.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--title", paramLabel = "TEXT", description = "In place of the view's own title.")
    private @Nullable String title;

    @Option(
            names = "--caption",
            paramLabel = "TEXT",
            description = "In place of the view's own caption; \"\" for none.")
    private @Nullable String caption;

    @Option(names = "--theme", paramLabel = "THEME", description = "light (default) or dark.")
    private Theme theme = Theme.LIGHT;

    @Mixin
    private Subject subject;

    @Override
    protected Result run() {
        Plot.checkName(output);
        Plot plot = subject.open(this, output)
                .plot(view, columns.toArray(String[]::new))
                .theme(theme);
        plot = title == null ? plot : plot.title(title);
        plot = caption == null ? plot : plot.caption(caption);
        plot.save(output);
        return new Result(
                new Node().put("file", output.toString()).put("view", view), new Page().line("Wrote " + output));
    }
}
