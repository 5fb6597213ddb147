package dev.somata.cli.manual;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Enough of a shell to find the calls of a program in an example. */
public final class ShellScript {
    /** A comment, an operator, or a word whose parts may be quoted. */
    private static final Pattern TOKEN =
            Pattern.compile("#.*|\\d?[<>]+|[|&;()\\n]|(?:'[^']*'|\"[^\"]*\"|[^\\s'\"|&;()<>])+");

    private static final Pattern END = Pattern.compile("#.*|\\d?[<>]+|[|&;()\\n]");

    private ShellScript() {}

    /** The arguments of each call, without their quotes. */
    public static List<List<String>> calls(String program, String script) {
        List<List<String>> calls = new ArrayList<>();
        List<String> words = new ArrayList<>();
        for (String token : TOKEN.matcher(script.replace("\\\n", " ") + "\n")
                .results()
                .map(MatchResult::group)
                .toList()) {
            if (END.matcher(token).matches()) {
                if (words.size() > 1 && words.get(0).matches("(.*/)?" + program)) {
                    calls.add(List.copyOf(words.subList(1, words.size())));
                }
                words.clear();
            } else if (!words.isEmpty() || !token.matches("[A-Z_]+=.*")) {
                words.add(token.replaceAll("'([^']*)'|\"([^\"]*)\"", "$1$2"));
            }
        }
        return calls;
    }
}
