package dev.somata.cli.frame;

import dev.somata.check.Names;
import dev.somata.io.Printable;
import dev.somata.store.Node;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/** One command line, from its words to its exit status. */
public final class Invocation {
    private static final int HELP_WIDTH = 100;

    private final Streams streams;
    private final List<String> args;

    /** {@code help fit} is taken to mean {@code fit --help}. */
    public Invocation(Streams streams, List<String> args) {
        this.streams = streams;
        this.args = !args.isEmpty() && args.get(0).equals("help")
                ? Stream.concat(args.stream().skip(1), Stream.of("--help")).toList()
                : args;
    }

    /** The program's version, which only its jar knows. */
    public static String version() {
        return Objects.requireNonNullElse(Invocation.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    public int run(String program, Menu menu) {
        try {
            CommandLine parser = menu.build(program, args).setExpandAtFiles(false);
            teachValues(parser);
            List<CommandLine> path =
                    parser.parseArgs(args.toArray(String[]::new)).asCommandLineList();
            return dispatch(path);
        } catch (RuntimeException | Error e) {
            Failure failure = Failure.of(e);
            streams.say(failure.message());
            if (args.contains("--debug") && !(e instanceof ParameterException)) {
                StringWriter trace = new StringWriter();
                e.printStackTrace(new PrintWriter(trace));
                trace.toString()
                        .lines()
                        .map(line -> Printable.of(line.replace("\t", "    ")))
                        .forEach(streams.err()::println);
            }
            return failure.status();
        }
    }

    private int dispatch(List<CommandLine> path) {
        CommandLine called = path.get(path.size() - 1);
        if (path.stream().anyMatch(CommandLine::isVersionHelpRequested)) {
            streams.print("somata " + version() + "\n");
        } else if (path.stream().anyMatch(CommandLine::isUsageHelpRequested)) {
            streams.print(help(called));
        } else if (called.getCommand() instanceof Job job) {
            job.execute(streams);
        } else {
            streams.err().print(help(called));
            return Failure.BAD_USAGE;
        }
        return 0;
    }

    private static String help(CommandLine command) {
        command.getCommandSpec()
                .usageMessage()
                .width(HELP_WIDTH)
                .longOptionsMaxWidth(26)
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .synopsisHeading("%nUsage: ")
                .descriptionHeading("%n")
                .parameterListHeading("%n")
                .optionListHeading("%nOptions:%n")
                .commandListHeading("%nCommands:%n")
                .footerHeading("%nExamples:%n");
        return command.setSeparator(" ").getUsageMessage(Ansi.OFF);
    }

    /** Constants are spelled as in model files, and quotes keep a name that holds a comma in one piece. */
    private static void teachValues(CommandLine command) {
        command.registerConverter(String.class, Invocation::unquoted);
        for (ArgSpec arg : command.getCommandSpec().args()) {
            for (Class<?> type : arg.auxiliaryTypes()) {
                if (type.isEnum()) {
                    teachWords(command, type);
                }
            }
        }
        command.getSubcommands().values().forEach(Invocation::teachValues);
    }

    private static String unquoted(String text) {
        return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
                ? text.substring(1, text.length() - 1)
                : text;
    }

    private static <T> void teachWords(CommandLine command, Class<T> type) {
        command.registerConverter(type, word -> {
            Map<String, T> constants = new LinkedHashMap<>();
            for (T constant : type.getEnumConstants()) {
                constants.put(Node.word((Enum<?>) constant), constant);
            }
            T constant = constants.get(Names.key(word));
            if (constant == null) {
                throw new TypeConversionException(
                        "'" + word + "' is not one of " + String.join(", ", constants.keySet()));
            }
            return constant;
        });
    }
}
