package dev.somata.internal.map;

import dev.somata.check.DataException;
import dev.somata.encoder.Scaling;
import dev.somata.encoder.Schema;
import dev.somata.encoder.Transform;
import dev.somata.internal.check.Names;
import dev.somata.internal.check.Require;
import dev.somata.internal.encode.Coding;
import dev.somata.internal.encode.ColumnProfile;
import dev.somata.internal.encode.ColumnTransform;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.encode.EncoderSettings;
import dev.somata.internal.encode.GapValues;
import dev.somata.internal.encode.Moments;
import dev.somata.internal.format.Node;
import dev.somata.internal.table.Attributes;
import dev.somata.map.Match;
import dev.somata.run.Progress;
import dev.somata.run.Workers;
import dev.somata.table.Column;
import dev.somata.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a map's columns are transformed, scaled and weighted. What the user leaves open is taken from the columns'
 * {@link Attributes}, and then from the data. Columns are named by patterns. Never changed once a trainer holds it.
 */
public final class MapEncoding {
    /** A transform, with its cofactor or else 0. */
    public record GivenTransform(Transform kind, double cofactor) {
        /** From {@code log} or {@code asinh:150}. */
        public static GivenTransform parse(String text) {
            String[] parts = Names.key(text).split(":", 2);
            Optional<Transform> found = Stream.of(Transform.values())
                    .filter(known -> Node.word(known).equals(parts[0]))
                    .findFirst();
            Require.that(
                    found.isPresent()
                            && (parts.length == 1
                                    || (found.get() == Transform.ASINH && parts[1].matches("\\d*\\.?\\d+(e-?\\d+)?"))),
                    "'" + text
                            + "' is not one of auto, none, log, asinh, quantile, or asinh with a cofactor, as in asinh:150");
            return new GivenTransform(
                    found.orElseThrow(),
                    parts.length == 1 ? 0 : Require.positive("a cofactor", Double.parseDouble(parts[1])));
        }
    }

    public record Layer(String name, List<String> columns, double weight) {}

    public @Nullable Scaling scaling;
    public @Nullable GivenTransform transform;
    public final Map<String, GivenTransform> transforms = new LinkedHashMap<>();
    public final Map<String, Double> weights = new LinkedHashMap<>();
    public final List<Layer> layers = new ArrayList<>();
    public List<String> errors = List.of();

    public MapEncoding copy() {
        MapEncoding copy = new MapEncoding();
        copy.scaling = scaling;
        copy.transform = transform;
        copy.transforms.putAll(transforms);
        copy.weights.putAll(weights);
        copy.layers.addAll(layers);
        copy.errors = errors;
        return copy;
    }

    /** Fits the encoding of these inputs of the table. */
    public MapInputs fit(Table table, List<String> names, Match match, Workers workers, Progress progress) {
        Table inputs = table.select(names);
        List<ColumnProfile> profiles =
                GapValues.masked(inputs, ColumnProfile.of(inputs, workers), false, workers, progress);
        Map<Integer, GivenTransform> given = byColumn(transforms, inputs, "transform");
        Coding[][] codings = new Coding[profiles.size()][];
        workers.forEach(
                codings.length,
                (c, worker) -> codings[c] = codings(c, profiles.get(c), given.getOrDefault(c, transform), match, inputs)
                        .toArray(Coding[]::new));
        if (scaling == null) {
            scaleGroupsAlike(inputs, codings);
        }
        Map<Integer, Double> factors = byColumn(weights, inputs, "column weight");
        for (int c = 0; c < codings.length; c++) {
            String own = inputs.columns().get(c).attributes().get(Attributes.WEIGHT);
            weigh(
                    codings[c],
                    factors.getOrDefault(
                            c, own == null ? 1 : Require.positive("a column's weight", Double.parseDouble(own))),
                    match);
        }
        List<List<String>> balanced = balance(inputs, profiles, codings, match);
        List<Coding> all = Stream.of(codings).flatMap(Stream::of).toList();
        List<Column> columns = new ArrayList<>(ColumnProfile.schema(profiles).columns());
        int[] errorColumns = errors.isEmpty() ? new int[0] : addErrors(table, columns, all);
        return new MapInputs(new Encoder(new Schema(columns), all, false), balanced, errorColumns);
    }

    private List<Coding> codings(
            int index, ColumnProfile profile, @Nullable GivenTransform given, Match match, Table inputs) {
        Column column = profile.column();
        if (profile.gaps() == inputs.rows()) {
            throw new DataException(
                    inputs.name() + ", column \"" + column.name() + "\": every value is missing; leave the column out");
        }
        // A transform would change the rows' directions.
        GivenTransform chosen = given != null
                ? given
                : GivenTransform.parse(
                        match.isAngular() ? "none" : column.attributes().getOrDefault(Attributes.TRANSFORM, "auto"));
        EncoderSettings settings =
                new EncoderSettings(scaling == null ? Scaling.STANDARD : scaling, chosen.kind, !match.isAngular());
        return column.isText() || chosen.cofactor == 0
                ? settings.codings(index, profile)
                : List.of(settings.number(index, profile, new ColumnTransform.Asinh(chosen.cofactor)));
    }

    private static <T> Map<Integer, T> byColumn(Map<String, T> given, Table inputs, String what) {
        Map<Integer, T> found = new HashMap<>();
        given.forEach((pattern, value) -> inputs.matching(List.of(pattern)).forEach(name -> {
            if (inputs.find(name) < 0) {
                throw new IllegalArgumentException("only an input can have a " + what + ", and \"" + name
                        + "\" is none; " + Names.hint(name, inputs.names()));
            }
            found.put(inputs.find(name), value);
        }));
        return found;
    }

    /** Gives the columns of a group the root of their mean variance, so that a quiet one is not blown up. */
    private static void scaleGroupsAlike(Table inputs, Coding[][] codings) {
        Map<String, List<Coding[]>> groups = new HashMap<>();
        for (int c = 0; c < codings.length; c++) {
            Column column = inputs.columns().get(c);
            String group = column.attributes().get(Attributes.GROUP);
            if (group != null && !column.isText()) {
                groups.computeIfAbsent(group + " " + codings[c][0].transform().name(), key -> new ArrayList<>())
                        .add(codings[c]);
            }
        }
        for (List<Coding[]> group : groups.values()) {
            double scale = Math.sqrt(group.stream()
                    .mapToDouble(own -> own[0].scale() * own[0].scale())
                    .average()
                    .orElseThrow());
            group.forEach(own -> own[0] = scaled(own[0], scale));
        }
    }

    private static void weigh(Coding[] codings, double times, Match match) {
        Arrays.setAll(
                codings,
                i -> scaled(codings[i], codings[i].scale() / (match == Match.MANHATTAN ? times : Math.sqrt(times))));
    }

    private static Coding scaled(Coding coding, double scale) {
        return new Coding(coding.column(), coding.transform(), coding.centre(), scale);
    }

    /** Makes each layer's part in a typical distance its weight. The inputs outside them form one more. */
    private List<List<String>> balance(Table inputs, List<ColumnProfile> profiles, Coding[][] codings, Match match) {
        List<List<String>> balanced = new ArrayList<>();
        Set<String> left = new LinkedHashSet<>(inputs.names());
        for (int l = 0; l <= layers.size() && !layers.isEmpty(); l++) {
            List<String> names = l == layers.size()
                    ? List.copyOf(left)
                    : inputs.matching(layers.get(l).columns).stream()
                            .filter(name -> inputs.find(name) >= 0)
                            .map(name -> inputs.column(name).name())
                            .distinct()
                            .toList();
            double part = 0;
            for (String name : names) {
                Require.that(left.remove(name), "column \"" + name + "\" is in two layers");
                part += typicalPart(profiles.get(inputs.find(name)), codings[inputs.find(name)], match);
            }
            for (String name : names) {
                weigh(
                        codings[inputs.find(name)],
                        (l == layers.size() ? 1 : layers.get(l).weight) / (part > 0 ? part : 1),
                        match);
            }
            if (!names.isEmpty()) {
                balanced.add(names);
            }
        }
        return balanced;
    }

    /** The column's variance once it is encoded, or under the Manhattan match its deviation. */
    private static double typicalPart(ColumnProfile profile, Coding[] codings, Match match) {
        DoubleStream variances = profile.column().isText()
                ? profile.levelsSeen().values().stream()
                        .mapToDouble(rows ->
                                (double) rows / (double) profile.moments().count())
                        .map(share -> share * (1 - share) / (codings[0].scale() * codings[0].scale()))
                : DoubleStream.of(Moments.of(Arrays.stream(profile.sortedSample())
                                .map(codings[0]::encode)
                                .toArray())
                        .variance());
        return variances
                .map(variance -> match == Match.MANHATTAN ? Math.sqrt(variance) : variance)
                .sum();
    }

    /** Adds the columns of errors, and returns each dimension's. */
    private int[] addErrors(Table table, List<Column> columns, List<Coding> codings) {
        List<String>
                values =
                        columns.stream()
                                .filter(column -> !column.isText())
                                .map(Column::name)
                                .toList(),
                given = table.select(errors).names();
        Require.that(
                given.size() == values.size(),
                "there must be a column of errors for each numeric input, in the same order: " + Names.quoted(values)
                        + " have " + Names.quoted(given));
        int[] places = codings.stream()
                .mapToInt(coding -> coding.isIndicator()
                        ? -1
                        : columns.size()
                                + values.indexOf(columns.get(coding.column()).name()))
                .toArray();
        given.forEach(name -> columns.add(Column.numbers(name)));
        return places;
    }

    /** Whether the user asked for nothing that changes a column. */
    public boolean changesNothing() {
        return (scaling == null || scaling == Scaling.NONE)
                && (transform == null || transform.kind == Transform.NONE)
                && transforms.isEmpty()
                && weights.isEmpty()
                && layers.isEmpty()
                && errors.isEmpty();
    }
}
