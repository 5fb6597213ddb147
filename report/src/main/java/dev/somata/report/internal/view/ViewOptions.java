package dev.somata.report.internal.view;

import dev.somata.PredictionOptions;
import dev.somata.internal.table.Blocks;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the views are made from, besides the model.
 *
 * @param withRows whether single rows may be shown: as examples, as dots, or as the mean of a unit that has few
 * @param ignored names or patterns of the columns to leave out, both the data's and the labels that a map keeps
 */
public record ViewOptions(
        @Nullable Table data, boolean withRows, List<String> ignored, Workers workers, Progress progress) {
    /** A mean of this many rows gives none of them away. */
    static final int FEWEST_HIDDEN = 5;

    public static ViewOptions of(@Nullable Table data) {
        return new ViewOptions(data, true, List.of(), Workers.all(), Progress.SILENT);
    }

    ViewOptions with(Table other) {
        return new ViewOptions(other, withRows, ignored, workers, progress);
    }

    PredictionOptions prediction() {
        return PredictionOptions.defaults().threads(workers.threads());
    }

    /** Those of the names that are not ignored. */
    List<String> kept(List<String> names) {
        Table named = named(names);
        Set<Integer> left = named.matching(ignored).stream().map(named::find).collect(Collectors.toSet());
        return IntStream.range(0, names.size())
                .filter(c -> !left.contains(c))
                .mapToObj(names::get)
                .toList();
    }

    /** These options without the data's ignored columns. Each name must be one of those, or one of these {@code labels}. */
    ViewOptions applied(List<String> labels) {
        Table known = named(Stream.concat(data == null ? Stream.empty() : data.names().stream(), labels.stream())
                .distinct()
                .toList());
        known.matching(ignored).forEach(known::indexOf);
        return data == null || ignored.isEmpty() ? this : with(data.select(kept(data.names())));
    }

    private Table named(List<String> names) {
        return Blocks.header(
                data == null ? "the model" : data.name(),
                names.stream().map(Column::numbers).toList());
    }
}
