package dev.somata.report.draw;

/** A colour, as {@code 0xRRGGBB} for each theme. */
public record Ink(int light, int dark, double opacity) {
    public static final Ink PAPER = new Ink(0xffffff, 0x171b22, 1);
    public static final Ink TEXT = new Ink(0x1b2330, 0xe7ebf1, 1);
    public static final Ink MUTED = new Ink(0x5b6675, 0x9ba6b5, 1);
    public static final Ink GRID = new Ink(0xe6e9ee, 0x2a313c, 1);
    public static final Ink ACCENT = new Ink(0x1170b8, 0x56b4e9, 1);

    /** For what the accent is compared with. */
    public static final Ink BASELINE = new Ink(0xaab3c0, 0x66707f, 1);

    public static final Ink WHITE = of(0xffffff);
    public static final Ink BLACK = of(0x10141a);

    /** The same colour in both themes. */
    public static Ink of(int rgb) {
        return new Ink(rgb, rgb, 1);
    }

    public Ink faded(double newOpacity) {
        return new Ink(light, dark, newOpacity);
    }

    public int rgb(Theme theme) {
        return theme == Theme.LIGHT ? light : dark;
    }

    /** The CSS colour in one theme. */
    public String css(Theme theme) {
        return "#" + Integer.toHexString(1 << 24 | rgb(theme)).substring(1);
    }

    /** A CSS colour that follows the page's theme. */
    public String css() {
        return light == dark ? css(Theme.LIGHT) : "light-dark(" + css(Theme.LIGHT) + "," + css(Theme.DARK) + ")";
    }
}
