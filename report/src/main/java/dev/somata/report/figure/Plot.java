package dev.somata.report.figure;

import dev.somata.check.DataException;
import dev.somata.internal.check.Require;
import dev.somata.internal.format.AtomicFile;
import dev.somata.report.draw.Ink;
import dev.somata.report.draw.Theme;
import dev.somata.report.internal.draw.Drawing;
import dev.somata.report.internal.draw.Mark;
import dev.somata.report.internal.draw.Raster;
import dev.somata.report.internal.draw.Svg;
import dev.somata.report.internal.draw.TextStyle;
import dev.somata.report.internal.figure.Figure;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A sheet with a title, a caption and one or more figures, ready to be saved. */
public final class Plot {
    private static final double MARGIN = 20;
    private static final double GUTTER = 26;

    /** Each of several figures gets this share of the width that it would have alone. */
    private static final double PANEL_SHARE = 0.56;

    private static final double WIDEST_ROW = 1300;

    private final String title;
    private final String caption;
    private final List<Figure> figures;
    private final Theme theme;

    Plot(String title, String caption, List<? extends Figure> figures, Theme theme) {
        Require.that(!figures.isEmpty(), "a plot needs at least one figure");
        this.title = title;
        this.caption = caption;
        this.figures = List.copyOf(figures);
        this.theme = theme;
    }

    public Plot title(String newTitle) {
        return new Plot(newTitle, caption, figures, theme);
    }

    public Plot caption(String newCaption) {
        return new Plot(title, newCaption, figures, theme);
    }

    public Plot theme(Theme newTheme) {
        return new Plot(title, caption, figures, newTheme);
    }

    /** For tests, which reach it through {@code Internals}. */
    List<Figure> figures() {
        return figures;
    }

    public String svg() {
        return Svg.document(sheet(), title, theme);
    }

    /** The bytes of a PNG file. Unlike SVG, this needs a font on the system and the JDK's graphics libraries. */
    public byte[] png() {
        Drawing sheet = sheet();
        try {
            return Raster.png(sheet, theme);
        } catch (LinkageError | InternalError | RuntimeException e) {
            throw new DataException(
                    "this Java cannot draw a PNG; write an SVG file, or install a font, fontconfig and FreeType (" + e
                            + ")",
                    e);
        }
    }

    /** Writes PNG or SVG, as the file's name ends. If that fails, an earlier file of the name stays whole. */
    public void save(Path file) {
        checkName(file);
        byte[] bytes = endsWith(file, ".png") ? png() : svg().getBytes(StandardCharsets.UTF_8);
        AtomicFile.write(file, out -> out.write(bytes));
    }

    /** Throws unless {@link #save} knows the format from this name. */
    public static void checkName(Path file) {
        Require.that(
                endsWith(file, ".png") || endsWith(file, ".svg"),
                "a plot's name must end in .png or .svg, unlike " + file);
    }

    private static boolean endsWith(Path file, String ending) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(ending);
    }

    private Drawing sheet() {
        Drawing body = body();
        Drawing content = new Drawing(body.width());
        content.paragraph(title, TextStyle.TITLE);
        content.paragraph(caption, TextStyle.NOTE);
        content.grow(12);
        content.append(body);

        Drawing sheet = new Drawing(Math.ceil(content.width() + 2 * MARGIN));
        double height = Math.ceil(content.height() + 2 * MARGIN);
        sheet.box(0, sheet.grow(height), sheet.width(), height, Ink.PAPER);
        sheet.add(new Mark.Inset(content, MARGIN, MARGIN));
        return sheet;
    }

    private Drawing body() {
        double alone = figures.stream().mapToDouble(Figure::width).max().orElseThrow();
        int count = figures.size();
        double width = count == 1 ? alone : alone * (count == 2 ? 0.75 : PANEL_SHARE);
        int most = (int) Math.max(WIDEST_ROW / (width + GUTTER), Math.sqrt(count) * 520 / alone);
        int rows = (count - 1) / Math.max(1, most) + 1;
        int across = (count - 1) / rows + 1;
        Drawing body = new Drawing(across * (width + GUTTER) - GUTTER);
        for (int first = 0; first < count; first += across) {
            body.grow(first > 0 ? GUTTER : 0);
            double tallest = 0;
            for (int i = first; i < Math.min(count, first + across); i++) {
                Drawing panel = panel(figures.get(i), width);
                body.add(new Mark.Inset(panel, (i - first) * (width + GUTTER), body.height()));
                tallest = Math.max(tallest, panel.height());
            }
            body.grow(tallest);
        }
        return body;
    }

    private Drawing panel(Figure figure, double width) {
        Drawing panel = new Drawing(width);
        if (!figure.title().equals(title)) {
            panel.paragraph(TextStyle.HEADING.fit(figure.title(), width), TextStyle.HEADING);
            panel.grow(5);
        }
        panel.append(figure.draw(width));
        return panel;
    }
}
