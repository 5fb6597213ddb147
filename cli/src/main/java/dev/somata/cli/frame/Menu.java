package dev.somata.cli.frame;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Commands by name. Reading a command's options is slow, so only the one that is called gets built. */
public final class Menu {
    private final String summary;

    /** Each value is a menu, or the class of a job. */
    private final Map<String, Object> entries = new LinkedHashMap<>();

    private final List<String> examples = new ArrayList<>();

    public Menu(String summary) {
        this.summary = summary;
    }

    public Menu add(String name, Class<? extends Job> command) {
        entries.put(name, command);
        return this;
    }

    public Menu add(String name, Menu commands) {
        entries.put(name, commands);
        return this;
    }

    /** Adds a command line to those at the end of the help. */
    public Menu example(String line) {
        examples.add("  " + line);
        return this;
    }

    /** A parser for {@code args}: it has the command that they name or, for the help's sake, all of them. */
    public CommandLine parser(String program, List<String> args) {
        CommandLine parser = build(program, args).setExpandAtFiles(false);
        Spelling.teach(parser);
        return parser;
    }

    /** A script for bash and zsh. */
    public String completion(String program) {
        CommandLine all = build(program, List.of());
        Spelling.suggest(all);
        return AutoComplete.bash(program, all);
    }

    private CommandLine build(String name, List<String> args) {
        CommandSpec spec = CommandSpec.create()
                .name(name)
                .addOption(OptionSpec.builder("-h", "--help")
                        .usageHelp(true)
                        .description("Show this help. Each command has its own.")
                        .build())
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build())
                .addOption(OptionSpec.builder("--debug").hidden(true).build());
        spec.usageMessage().header(summary).synopsisSubcommandLabel("COMMAND").footer(examples.toArray(String[]::new));
        CommandLine menu = new CommandLine(spec);
        boolean named = !args.isEmpty() && entries.containsKey(args.get(0));
        List<String> rest = named ? args.subList(1, args.size()) : List.of();
        for (String command : named ? args.subList(0, 1) : entries.keySet()) {
            Object entry = Objects.requireNonNull(entries.get(command));
            menu.addSubcommand(command, entry instanceof Menu inner ? inner.build(command, rest) : entry);
        }
        return menu;
    }
}
