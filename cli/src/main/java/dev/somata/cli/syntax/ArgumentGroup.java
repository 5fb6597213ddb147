package dev.somata.cli.syntax;

/**
 * A command, or options that commands share. Each is a final field whose initializer both declares it and gives its
 * value:
 *
 * <pre>{@code
 * private final int rows = arguments.option("--rows N", "How many samples (default: {}).").integer(100);
 * }</pre>
 *
 * So a command is built twice: on blank arguments, to learn its syntax, and then on those that were typed.
 */
public abstract class ArgumentGroup {
    protected final Arguments arguments;

    protected ArgumentGroup(Arguments arguments) {
        this.arguments = arguments;
    }
}
