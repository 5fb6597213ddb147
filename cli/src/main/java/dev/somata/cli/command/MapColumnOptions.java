package dev.somata.cli.command;

import dev.somata.MapColumn;
import dev.somata.Som;
import dev.somata.check.Require;
import dev.somata.cli.frame.Job;
import dev.somata.output.Family;
import dev.somata.output.OutputFunction;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code predict} writes for an unsupervised map. */
final class MapColumnOptions {
    @Option(
            names = "--columns",
            paramLabel = "NAMES",
            split = ",",
            hideParamSyntax = true,
            description = "For a map, more to write: second-unit, coordinates, cluster, label or anomaly.")
    private List<MapColumn> extras = new ArrayList<>();

    @Option(names = "--clusters", paramLabel = "N", description = "For a map, write each row's cluster out of N.")
    private @Nullable Integer clusters;

    @Option(
            names = "--activities",
            paramLabel = "FUNCTION",
            description = "For a map, write every unit's activity: bmu, gaussian, softmax or laplace.")
    private @Nullable Family activities;

    @Option(
            names = "--width",
            paramLabel = "S",
            description = "The activities' width (default: the distance between neighbouring prototypes).")
    private @Nullable Double width;

    @Option(names = "--power", paramLabel = "P", description = "The power of softmax activities (default: 1).")
    private @Nullable Double power;

    /** Whether any of these options was given, which is a mistake for another kind of model. */
    boolean given() {
        return !extras.isEmpty() || clusters != null || activities != null || width != null || power != null;
    }

    Table predict(Som som, Table table, Job job) {
        Require.that(
                activities != null || width == null, "--width belongs to --activities, such as --activities gaussian");
        Require.that(activities == Family.SOFTMAX || power == null, "--power belongs to --activities softmax");
        Set<MapColumn> wanted = new HashSet<>(extras);
        if (clusters != null) {
            wanted.add(MapColumn.CLUSTER);
        }
        Table units = (clusters == null ? som : som.withClusters(clusters)).predict(table, wanted, job.workers());
        if (activities == null) {
            return units;
        }
        OutputFunction function = activities.of(width != null ? width : som.naturalWidth(), power != null ? power : 1);
        return units.beside(som.activities(table, function, job.workers()));
    }
}
