package dev.somata.report.figure;

import dev.somata.report.draw.Drawing;
import java.util.List;

/** A picture that can be laid out at any width and saved. */
public interface Figure {
    String title();

    /** The width that the picture deserves on a sheet of its own. */
    default double width() {
        return 520;
    }

    /** The picture with its axes and legend, but without its title. */
    Drawing draw(double width);

    /** The picture on a sheet, under its title. */
    default Plot plot() {
        return Plot.of(title(), "", List.of(this));
    }
}
