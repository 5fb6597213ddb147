package dev.somata.cli.syntax;

import java.util.List;
import java.util.stream.Stream;

/**
 * All that can be typed after a command's name.
 *
 * @param name with those before it, as in {@code somata lab arm}
 * @param commands the ones below it, if it is a menu
 */
public record Syntax(String name, About about, List<Argument> arguments, List<Syntax> commands) {
    /** The last word of the name. */
    public String word() {
        return name.substring(name.lastIndexOf(' ') + 1);
    }

    /** This command and all below it. */
    public Stream<Syntax> tree() {
        return Stream.concat(Stream.of(this), commands.stream().flatMap(Syntax::tree));
    }

    /** Every spelling of every option. */
    public List<String> optionNames() {
        return arguments.stream().flatMap(argument -> argument.names.stream()).toList();
    }
}
