package dev.somata.io;

import dev.somata.run.Progress;
import dev.somata.run.Workers;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the user has said about a table. Null leaves the matter to be worked out. Never changed once it is shared. */
final class Settings {
    @Nullable
    Charset encoding;

    @Nullable
    Character separator;

    @Nullable
    Character decimal;

    @Nullable
    Boolean header;

    @Nullable
    List<String> only;

    List<String> missing = List.of();
    List<String> categorical = List.of();
    List<String> text = List.of();
    List<String> numeric = List.of();
    List<String> ignored = List.of();

    @Nullable
    Verbatim copies;

    boolean skipBadRows;
    Workers workers = Workers.all();
    Progress progress = Progress.SILENT;

    Settings copy() {
        Settings copy = new Settings();
        copy.encoding = encoding;
        copy.separator = separator;
        copy.decimal = decimal;
        copy.header = header;
        copy.only = only;
        copy.missing = missing;
        copy.categorical = categorical;
        copy.text = text;
        copy.numeric = numeric;
        copy.ignored = ignored;
        copy.copies = copies;
        copy.skipBadRows = skipBadRows;
        copy.workers = workers;
        copy.progress = progress;
        return copy;
    }
}
