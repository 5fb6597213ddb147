package dev.somata.cli.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The options and operands that one command declares, and the words that were typed for them. Not thread-safe. */
public final class Arguments {
    /** By {@link Argument#name}. Null while only the syntax is wanted. */
    private final @Nullable Map<String, List<String>> typed;

    private final List<Argument> declared;
    private final Section section;

    private Arguments(@Nullable Map<String, List<String>> typed, List<Argument> declared, Section section) {
        this.typed = typed;
        this.declared = declared;
        this.section = section;
    }

    static Arguments of(Map<String, List<String>> typed) {
        return new Arguments(typed, new ArrayList<>(), Section.OWN);
    }

    /** For a command that is built only to declare its arguments. */
    public static Arguments blank() {
        return new Arguments(null, new ArrayList<>(), Section.OWN);
    }

    /** The same arguments, with the options that are declared through them listed under another heading. */
    public Arguments under(Section heading) {
        return new Arguments(typed, declared, heading);
    }

    /** Declares an option as the help shows it: {@code --json} or {@code -o, --output FILE}. */
    public Argument option(String synopsis, String help) {
        List<String> names = new ArrayList<>();
        String label = "";
        for (String word : synopsis.split(" ", -1)) {
            if (word.startsWith("-")) {
                names.add(word.replace(",", ""));
            } else {
                label = word;
            }
        }
        return declare(names, label, help);
    }

    /** Operands are typed in the order in which they are declared. */
    public Argument operand(String label, String help) {
        return declare(List.of(), label, help);
    }

    private Argument declare(List<String> names, String label, String help) {
        Argument argument = new Argument(names, label, help, section);
        argument.words = words(argument.name());
        declared.add(argument);
        return argument;
    }

    public List<Argument> declared() {
        return List.copyOf(declared);
    }

    /** What was typed for the option with this last name, or the operand with this label. A flag has an empty word. */
    public List<String> words(String name) {
        return typed == null ? List.of() : typed.getOrDefault(name, List.of());
    }

    public boolean has(String name) {
        return !words(name).isEmpty();
    }

    /** The names of the options that were given, of those under these headings. */
    public List<String> given(Set<Section> sections) {
        return declared.stream()
                .filter(argument -> sections.contains(argument.section) && !argument.words.isEmpty())
                .map(Argument::name)
                .toList();
    }
}
