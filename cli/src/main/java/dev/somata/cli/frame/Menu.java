package dev.somata.cli.frame;

import dev.somata.cli.syntax.About;
import dev.somata.cli.syntax.Arguments;
import dev.somata.cli.syntax.Parser;
import dev.somata.cli.syntax.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Commands by name. Only the one that is called gets built. */
public final class Menu {
    private final About about;
    private final List<String> names = new ArrayList<>();
    private final Map<String, Function<Arguments, Job>> jobs = new HashMap<>();
    private final Map<String, Menu> menus = new HashMap<>();

    /** A parsed command line. It has no job if it stops at a menu. */
    public record Call(
            Syntax syntax, Arguments arguments, @Nullable Job job) {}

    public Menu(About about) {
        this.about = about;
    }

    public Menu add(String name, Function<Arguments, Job> command) {
        names.add(name);
        jobs.put(name, command);
        return this;
    }

    public Menu add(String name, Menu commands) {
        names.add(name);
        menus.put(name, commands);
        return this;
    }

    /** The syntax of every command, for a menu that is called by this name. */
    public Syntax syntax(String name) {
        Arguments own = Arguments.blank();
        own.option("-h, --help", "Show this help. Each command has its own.");
        own.option("-V, --version", "Show the version.");
        return new Syntax(
                name,
                about,
                own.declared(),
                names.stream().map(word -> syntax(name + " " + word, word)).toList());
    }

    private Syntax syntax(String name, String word) {
        Menu menu = menus.get(word);
        if (menu != null) {
            return menu.syntax(name);
        }
        Arguments blank = Arguments.blank();
        Job job = Objects.requireNonNull(jobs.get(word)).apply(blank);
        return new Syntax(name, job.about(), blank.declared(), List.of());
    }

    /** Parses the words after this menu's name. Flags before a command's name are handed on to it. */
    public Call parse(String name, List<String> words) {
        int first = 0;
        while (first < words.size() && words.get(first).startsWith("-")) {
            first++;
        }
        if (first == words.size()) {
            Syntax syntax = syntax(name);
            return new Call(syntax, new Parser(syntax).parse(words), null);
        }
        List<String> rest = new ArrayList<>(words);
        String word = rest.remove(first);
        Menu menu = menus.get(word);
        if (menu != null) {
            return menu.parse(name + " " + word, rest);
        }
        Function<Arguments, Job> command = jobs.get(word);
        if (command == null) {
            throw new Parser(syntax(name)).unknown("command", word, names);
        }
        Syntax syntax = syntax(name + " " + word, word);
        Parser parser = new Parser(syntax);
        Arguments arguments = parser.parse(rest);
        try {
            return new Call(syntax, arguments, command.apply(arguments));
        } catch (IllegalArgumentException e) {
            throw parser.misuse(String.valueOf(e.getMessage()));
        }
    }
}
