package dev.somata.cli.command;

import dev.somata.MapColumn;
import dev.somata.Som;
import dev.somata.cli.frame.Job;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** What {@code predict} writes for an unsupervised map. */
final class MapColumnOptions {
    @Option(
            names = "--columns",
            order = 20,
            paramLabel = "NAMES",
            split = ",",
            hideParamSyntax = true,
            description = "For a map, more to write: second-unit, coordinates, cluster, label or anomaly.")
    private List<MapColumn> extras = new ArrayList<>();

    /** Whether any of these options was given, which is a mistake for another kind of model. */
    boolean given() {
        return !extras.isEmpty();
    }

    Table predict(Som som, Table table, Job job) {
        return som.predict(table, Set.copyOf(extras), job.workers());
    }
}
