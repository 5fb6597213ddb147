package dev.somata.cli.picture;

import dev.somata.cli.frame.Job;
import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.terminal.Page;
import dev.somata.cli.terminal.Result;
import dev.somata.internal.format.Node;
import dev.somata.report.draw.Theme;
import dev.somata.report.figure.Plot;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

public final class PlotCommand extends Job {
    private final String view =
            arguments.option("--view NAME", "What to draw (default: {}).").text("u-matrix");

    private final Path output = arguments
            .option("-o, --output FILE", "The picture to write: FILE.png or FILE.svg.")
            .requiredPath();

    private final List<String> columns = arguments
            .option("--columns COLS", "The panels to draw, of a view that has one for each column or target.")
            .list();

    private final @Nullable String title = arguments
            .option("--title TEXT", "In place of the view's own title.")
            .text();

    private final @Nullable String caption = arguments
            .option("--caption TEXT", "In place of the view's own caption; \"\" for none.")
            .text();

    private final Theme theme =
            arguments.option("--theme THEME", "light (default) or dark.").choice(Theme.LIGHT);

    private final Subject subject = new Subject(arguments);

    public PlotCommand(Arguments arguments) {
        super(arguments);
    }

    @Override
    protected About about() {
        return new About("Draw one view of a model as PNG or SVG.")
                .description(
                        "Any model:     u-matrix, u-matrix-edges, hits, clusters, planes, training",
                        "A map:         classes, heat-map, stars, tree, fields",
                        "A regressor:   prediction, error, errors, relevance, response",
                        "  with DATA:   miss, predicted-vs-true, residuals",
                        "A classifier:  prediction, confusion, errors, relevance, response",
                        "  with DATA:   miss, classes, calibration, precision-recall",
                        "Sequences:     with DATA, also path, and ahead and forecast, or memory")
                .examples(
                        "somata plot iris.som --view u-matrix -o u-matrix.png",
                        "somata plot houses.som houses.csv --view planes --columns rooms,price -o planes.svg");
    }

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
