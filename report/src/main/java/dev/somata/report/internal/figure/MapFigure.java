package dev.somata.report.internal.figure;

import dev.somata.report.draw.Ink;
import dev.somata.report.internal.draw.Drawing;
import dev.somata.report.internal.draw.Mark;
import dev.somata.report.internal.draw.TextStyle;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A lattice with its cells coloured.
 *
 * @param lines drawn over the cells, in the tiling's units: borders, or a path
 */
public record MapFigure(String title, Tiling tiling, Shading shading, Shape lines, List<MapLabel> tags)
        implements Figure {
    /** A grey that shows faintly on either paper. */
    public static final Ink EMPTY = Ink.of(0x8892a0).faded(0.16);

    private static final TextStyle TAG = new TextStyle(11, true, Ink.WHITE);

    /** Cells narrower than this many pixels overlap a little; wider ones have a gap between them. */
    private static final double GAPPED = 7;

    public MapFigure(String title, Tiling tiling, Shading shading) {
        this(
                title,
                tiling,
                shading,
                new Path2D.Double(),
                shading instanceof Shading.Shares shares ? MapLabel.of(shares, tiling) : List.of());
    }

    public MapFigure withLines(Shape newLines) {
        return new MapFigure(title, tiling, shading, newLines, tags);
    }

    public MapFigure withTags(List<MapLabel> newTags) {
        return new MapFigure(title, tiling, shading, lines, newTags);
    }

    @Override
    public double width() {
        return Math.max(400, Math.min(1100, 440 * Math.sqrt(tiling.width() / tiling.height())));
    }

    @Override
    public Drawing draw(double width) {
        Drawing drawing = new Drawing(width);
        double step = width / tiling.width();
        AffineTransform toPixels = AffineTransform.getScaleInstance(step, step);
        drawing.grow(step * tiling.height());
        List<Shading.Coat> coats = shading.coats();
        List<Ink> inks = shading.inks();
        double margin = (step < GAPPED ? 0.4 : -0.7) / step;
        for (int rank = 0; rank < coats.size(); rank++) {
            cellsByShade(coats.get(rank), margin, rank == 0)
                    .forEach((shade, cells) -> drawing.fill(
                            toPixels.createTransformedShape(cells), shade < inks.size() ? inks.get(shade) : EMPTY));
        }
        if (!lines.getPathIterator(null).isDone()) {
            drawing.stroke(toPixels.createTransformedShape(lines), Ink.BLACK.faded(0.55), 3.2);
            drawing.stroke(toPixels.createTransformedShape(lines), Ink.WHITE, 1.5);
        }
        drawTags(drawing, step);
        drawing.grow(9);
        drawing.append(shading.legend(width));
        return drawing;
    }

    private Map<Integer, Path2D> cellsByShade(Shading.Coat coat, double margin, boolean withEmpty) {
        Map<Integer, Path2D> paths = new TreeMap<>();
        for (int cell = 0; cell < tiling.cells(); cell++) {
            byte shade = coat.shades()[cell];
            if (withEmpty || shade != Shading.EMPTY) {
                Path2D path = paths.computeIfAbsent(Byte.toUnsignedInt(shade), key -> new Path2D.Double());
                tiling.trace(path, cell, margin, Math.sqrt(coat.percents()[cell] / 100.0));
            }
        }
        return paths;
    }

    /** A tag that would cover an earlier one is left out. */
    private void drawTags(Drawing drawing, double step) {
        List<Rectangle2D> taken = new ArrayList<>();
        for (MapLabel tag : tags) {
            String text = TAG.fit(tag.text(), Math.min(130, drawing.width() / 2));
            double across = TAG.width(text) + 8, down = 16;
            double x = Math.max(0, Math.min(drawing.width() - across, step * tiling.x(tag.cell()) - across / 2));
            double y = Math.max(0, Math.min(drawing.height() - down, step * tiling.y(tag.cell()) - down / 2));
            RoundRectangle2D pill = new RoundRectangle2D.Double(x, y, across, down, 8, 8);
            if (taken.stream().noneMatch(pill::intersects)) {
                taken.add(pill.getBounds2D());
                drawing.fill(pill, Ink.BLACK.faded(0.72));
                drawing.text(text, pill.getCenterX(), pill.getCenterY(), TAG, Mark.Anchor.MIDDLE);
            }
        }
    }
}
