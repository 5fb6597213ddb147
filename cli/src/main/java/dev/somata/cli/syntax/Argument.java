package dev.somata.cli.syntax;

import dev.somata.check.DataException;
import dev.somata.internal.check.Names;
import dev.somata.internal.format.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One option or operand. Asking for its value also declares its type. The value is null, or the default, if it was not
 * given; a default takes the place of {@code {}} in the help.
 */
public final class Argument {
    private static final Map<String, Boolean> ANSWERS = Map.of("yes", true, "true", true, "no", false, "false", false);

    /** Empty for an operand. */
    final List<String> names;

    /** Empty for a flag. */
    final String label;

    private final String help;
    private @Nullable Object shownDefault;
    private Enum<?>[] constants = {};
    Section section;
    List<String> words = List.of();
    boolean required;
    boolean repeatable;
    boolean answerable;

    Argument(List<String> names, String label, String help, Section section) {
        this.names = names;
        this.label = label;
        this.help = help;
        this.section = section;
    }

    /** An option's last name, or an operand's label. */
    public String name() {
        return isOperand() ? label : names.get(names.size() - 1);
    }

    public boolean isOperand() {
        return names.isEmpty();
    }

    String help() {
        return help.replace("{}", String.valueOf(shownDefault));
    }

    /** The words that it takes, if they are few. */
    List<String> choices() {
        return answerable
                ? List.of("yes", "no")
                : Arrays.stream(constants).map(Node::word).toList();
    }

    public Argument under(Section heading) {
        section = heading;
        return this;
    }

    public Argument required() {
        required = true;
        return this;
    }

    public boolean flag() {
        return !words.isEmpty();
    }

    /** Yes or no. The option alone means yes, so the next word belongs to it only if that is an answer. */
    public @Nullable Boolean answer() {
        answerable = true;
        return parsed(word -> {
            Boolean answer = ANSWERS.get(Names.key(word));
            if (answer == null) {
                throw refusal(word, "yes or no");
            }
            return answer;
        });
    }

    static boolean isAnswer(String word) {
        return ANSWERS.containsKey(Names.key(word));
    }

    public @Nullable String text() {
        return words.isEmpty() ? null : unquoted(words.get(0));
    }

    public String text(String otherwise) {
        return or(text(), otherwise);
    }

    public @Nullable Path path() {
        return parsed(Path::of);
    }

    public Path path(Path otherwise) {
        return or(path(), otherwise);
    }

    public Path requiredPath() {
        return required().path(Path.of(""));
    }

    public @Nullable Integer integer() {
        return parsed(word -> {
            long whole = toWhole(word);
            if (whole != (int) whole) {
                throw refusal(word, "within the limit of 2 billion");
            }
            return (int) whole;
        });
    }

    public int integer(int otherwise) {
        return or(integer(), otherwise);
    }

    public @Nullable Double number() {
        return parsed(Argument::toNumber);
    }

    public double number(double otherwise) {
        return or(number(), otherwise);
    }

    /** A constant, spelled as in model files. */
    public <E extends Enum<E>> @Nullable E choice(Class<E> type) {
        return parsed(chooser(type));
    }

    public <E extends Enum<E>> E choice(E otherwise) {
        return or(choice(otherwise.getDeclaringClass()), otherwise);
    }

    public <E extends Enum<E>> List<E> choices(Class<E> type) {
        return list(chooser(type));
    }

    /** A value of any type. The parser throws a {@link #refusal} for a bad word. */
    public <T> @Nullable T parsed(Function<String, T> parser) {
        return words.isEmpty() ? null : parse(words.get(0), parser);
    }

    /** Each word that was typed. As the last operand, it takes all that are left. */
    public List<String> all() {
        repeatable = true;
        return words;
    }

    /** As {@link #all}, for files. */
    public List<Path> paths() {
        return all().stream().map(Path::of).toList();
    }

    /** The items between commas, of each time that the option is given. An item in quotes may hold commas. */
    public List<String> list() {
        return all().stream()
                .flatMap(word -> label.equals("COLS")
                        ? columns(word).stream()
                        : items(word).stream().map(Argument::unquoted))
                .toList();
    }

    /** The columns that one word names. */
    public static List<String> columns(String word) {
        return items(word).stream().flatMap(item -> expanded(item).stream()).toList();
    }

    private static List<String> items(String word) {
        List<String> items = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int i = 0; i <= word.length(); i++) {
            if (i == word.length() || (word.charAt(i) == ',' && !quoted)) {
                if (i > start) {
                    items.add(word.substring(start, i));
                }
                start = i + 1;
            } else if (word.charAt(i) == '"') {
                quoted = !quoted;
            }
        }
        return items;
    }

    /** In a list of columns, {@code @file} stands for the names on that file's lines. Quotes keep a name that starts so. */
    private static List<String> expanded(String item) {
        if (!item.startsWith("@")) {
            return List.of(unquoted(item));
        }
        try {
            return Files.readString(Path.of(item.substring(1)))
                    .replace("\ufeff", "")
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .toList();
        } catch (IOException e) {
            throw DataException.cannot("read", item.substring(1), e);
        }
    }

    public <T> List<T> list(Function<String, T> parser) {
        List<T> values = new ArrayList<>();
        for (String item : list()) {
            values.add(parse(item, parser));
        }
        return values;
    }

    public static long toWhole(String word) {
        try {
            return Long.parseLong(word);
        } catch (NumberFormatException e) {
            throw refusal(word, "a whole number");
        }
    }

    public static double toNumber(String word) {
        try {
            return Double.parseDouble(word);
        } catch (NumberFormatException e) {
            throw refusal(word, "a number");
        }
    }

    /** The error for a word that is not what is {@code wanted}. */
    public static IllegalArgumentException refusal(String word, String wanted) {
        return new IllegalArgumentException("'" + word + "' is not " + wanted);
    }

    public static String unquoted(String text) {
        return text.length() > 1 && text.startsWith("\"") && text.endsWith("\"")
                ? text.substring(1, text.length() - 1)
                : text;
    }

    private <E extends Enum<E>> Function<String, E> chooser(Class<E> type) {
        E[] all = type.getEnumConstants();
        constants = all;
        return word -> {
            int index = choices().indexOf(Names.key(word));
            if (index < 0) {
                throw refusal(word, "one of " + String.join(", ", choices()));
            }
            return all[index];
        };
    }

    private <T> T or(@Nullable T value, T otherwise) {
        shownDefault = otherwise;
        return value != null ? value : otherwise;
    }

    private <T> T parse(String word, Function<String, T> parser) {
        try {
            return parser.apply(word);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("invalid value for " + name() + ": " + e.getMessage(), e);
        }
    }
}
