package dev.somata.cli.frame;

import dev.somata.check.DataException;
import dev.somata.check.Names;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** What the user is told when a command ends early, and the exit status. */
record Failure(int status, String message) {
    static final int FAILED = 1;
    static final int BAD_USAGE = 2;

    /** What shells report for a process that Ctrl-C ended. */
    static final int INTERRUPTED = 130;

    static Failure of(Throwable e) {
        if (e instanceof CancellationException || Thread.currentThread().isInterrupted()) {
            return new Failure(INTERRUPTED, "interrupted");
        }
        if (e instanceof ParameterException usage) {
            return new Failure(BAD_USAGE, describe(usage));
        }
        if (e instanceof IllegalArgumentException) {
            return new Failure(BAD_USAGE, String.valueOf(e.getMessage()));
        }
        if (e instanceof DataException || e instanceof UncheckedIOException) {
            return new Failure(FAILED, String.valueOf(e.getMessage()));
        }
        if (e instanceof OutOfMemoryError) {
            return new Failure(
                    FAILED,
                    "out of memory in a heap of "
                            + Page.bytes(Runtime.getRuntime().maxMemory())
                            + "; use a smaller --grid or fewer columns, or raise the heap, as in JAVA_OPTS=-Xmx8g");
        }
        return new Failure(FAILED, "internal error (" + e + "); please report it with the output of --debug");
    }

    private static String describe(ParameterException e) {
        CommandSpec command = e.getCommandLine().getCommandSpec();
        String help = "see " + command.qualifiedName() + " --help";
        if (e instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().get(0);
            if (unmatched.isUnknownOption()) {
                String option = word.split("=", 2)[0];
                return "unknown option \"" + option + "\"; "
                        + nearest(option, command.optionsMap().keySet(), help);
            }
            return command.subcommands().isEmpty()
                    ? "unexpected argument \"" + word + "\"; " + help
                    : "unknown command \"" + word + "\"; "
                            + nearest(word, command.subcommands().keySet(), help);
        }
        if (e instanceof MissingParameterException missing
                && !String.valueOf(e.getMessage()).contains(" for option ")) {
            return command.name() + " needs "
                    + missing.getMissing().stream().map(Failure::synopsis).collect(Collectors.joining(" and "))
                    + "; " + help;
        }
        String message = String.valueOf(e.getMessage())
                .replace("is not an int", "is not a whole number")
                .replace("is not a long", "is not a whole number")
                .replace("is not a double", "is not a number");
        return Character.toLowerCase(message.charAt(0)) + message.substring(1) + "; " + help;
    }

    private static String synopsis(ArgSpec arg) {
        return (arg instanceof OptionSpec option ? option.shortestName() + " " : "") + arg.paramLabel();
    }

    private static String nearest(String word, Set<String> known, String otherwise) {
        String hint = Names.hint(word, List.copyOf(known));
        return hint.endsWith("?") ? hint : otherwise;
    }
}
