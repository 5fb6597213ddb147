package dev.somata.cli.syntax;

import java.util.List;

/** What the help says of a command, besides its arguments. Each of the description's paragraphs starts a line. */
public record About(String summary, List<String> description, List<String> examples) {
    public About(String summary) {
        this(summary, List.of(), List.of());
    }

    public About description(String... paragraphs) {
        return new About(summary, List.of(paragraphs), examples);
    }

    public About examples(String... lines) {
        return new About(summary, description, List.of(lines));
    }
}
