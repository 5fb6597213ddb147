package dev.somata.cli.train;

import dev.somata.cli.syntax.Argument;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A map's size, as {@code --grid} takes it. */
public record Grid(int rows, int columns) {
    public static Grid parse(String text) {
        Matcher sides = Pattern.compile("(\\d{1,9})[xX×](\\d{1,9})").matcher(text);
        if (!sides.matches()) {
            throw Argument.refusal(text, "a size such as 20x20");
        }
        return new Grid(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)));
    }
}
