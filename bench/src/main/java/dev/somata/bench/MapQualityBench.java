package dev.somata.bench;

import dev.somata.MapColumn;
import dev.somata.Som;
import dev.somata.SomTrainer;
import dev.somata.encoder.Encoder;
import dev.somata.encoder.Scaling;
import dev.somata.encoder.Transform;
import dev.somata.io.Tables;
import dev.somata.lattice.Lattice;
import dev.somata.map.Codebook;
import dev.somata.map.Rows;
import dev.somata.map.Rule;
import dev.somata.map.Start;
import dev.somata.quality.Health.Verdict;
import dev.somata.quality.Quality;
import dev.somata.run.Workers;
import dev.somata.store.Node;
import dev.somata.store.NumberArray;
import dev.somata.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Measures how good maps are. Run it from the repository's root, with {@code SOMATA_DATA} set, and any of {@code peers}
 * (errors beside MiniSom and R's kohonen), {@code defaults} (the health of default maps), {@code failures} (how often a
 * failure made on purpose is named) and {@code clusters}.
 */
public final class MapQualityBench {
    private static final Path DATA = Path.of(System.getenv().getOrDefault("SOMATA_DATA", "data"));
    private static final int SEEDS = 20;

    private MapQualityBench() {}

    public static void main(String[] arguments) throws IOException {
        for (String job :
                arguments.length > 0 ? List.of(arguments) : List.of("peers", "defaults", "failures", "clusters")) {
            switch (job) {
                case "peers" -> {
                    besidePeers(read("maps/iris.csv"), 8, 100, "species");
                    besidePeers(read("classification/optdigits.train.csv.gz"), 15, 20, "class");
                    besidePeers(read("maps/flow_cytometry.csv.gz"), 15, 10, "gate");
                }
                case "defaults" -> defaults();
                case "failures" -> failures();
                case "clusters" -> clusters();
                default -> throw new IllegalArgumentException("unknown job " + job);
            }
        }
    }

    private static Table read(String file) {
        return Tables.read(DATA.resolve(file));
    }

    /** The same standardized rows, the same square lattice and a last radius of 1. One measure judges every codebook. */
    private static void besidePeers(Table table, int side, int peerEpochs, String label) throws IOException {
        Encoder encoder = Som.trainer()
                .ignore(label)
                .transform(Transform.NONE)
                .epochs(0)
                .fit(table)
                .encoder();
        double[][] rows = encoder.schema().bind(table).toRows();
        Arrays.stream(rows).forEach(row -> encoder.encode(row.clone(), row));
        Lattice lattice = Lattice.rect(side, side);
        SomTrainer trainer =
                Som.trainer().scaling(Scaling.NONE).lattice(lattice).radius(side / 2.0, 1);
        Map<String, List<Quality>> results = new LinkedHashMap<>();
        try (Peers peers = new Peers(rows)) {
            for (int seed = 1; seed <= 3; seed++) {
                for (Rule rule : Rule.values()) {
                    results.computeIfAbsent("Somata " + Node.word(rule), key -> new ArrayList<>())
                            .add(trainer.rule(rule).seed(seed).fit(rows).quality());
                }
                for (String script : List.of("minisom_map.py", "kohonen_map.R")) {
                    double[] printed = peers.run(script, side, peerEpochs, seed);
                    double[][] prototypes = NumberArray.of(
                                    Arrays.copyOfRange(printed, 1, printed.length), side * side, rows[0].length)
                            .rows();
                    results.computeIfAbsent(script, key -> new ArrayList<>())
                            .add(Quality.of(Codebook.of(lattice, prototypes), Rows.of(rows), Workers.all()));
                }
            }
        }
        System.out.println(table + ", " + lattice + ", mean of 3 seeds");
        results.forEach((name, runs) -> System.out.printf(
                Locale.ROOT,
                "  %-15s quantization error %.4f, topographic error %.4f%n",
                name,
                runs.stream().mapToDouble(Quality::quantizationError).average().orElseThrow(),
                runs.stream().mapToDouble(Quality::topographicError).average().orElseThrow()));
    }

    private static void defaults() throws IOException {
        for (String folder : List.of("regression", "classification", "maps")) {
            try (Stream<Path> files = Files.list(DATA.resolve(folder))) {
                for (Path file : files.filter(path -> !path.endsWith("suite.csv"))
                        .sorted()
                        .toList()) {
                    Som map = Som.fit(Tables.read(file));
                    System.out.printf(
                            Locale.ROOT,
                            "%-26s %-11s explained %.2f, topographic error %.2f, %s%n",
                            file.getFileName(),
                            map.lattice(),
                            map.quality().explainedVariance(),
                            map.quality().topographicError(),
                            map.health());
                }
            }
        }
        count("round", Verdict.HEALTHY, seed -> Som.fit(normal(seed, 1, 1, 1)));
        count(
                "elongated",
                Verdict.HEALTHY,
                seed -> Som.trainer().scaling(Scaling.NONE).fit(normal(seed, 12, 1, 0.5)));
        count("clustered", Verdict.HEALTHY, seed -> Som.fit(blobs(seed, 2 + seed % 7, 2 + seed % 5)));
        count(
                "one-dimensional",
                Verdict.HEALTHY,
                seed -> Som.fit(Arrays.stream(normal(seed, 1))
                        .map(t -> new double[] {t[0], 2 * t[0], Math.sin(seed % 3 * t[0])})
                        .toArray(double[][]::new)));
    }

    private static void failures() {
        SomTrainer base = Som.trainer().lattice(Lattice.rect(10, 10)).scaling(Scaling.NONE);
        SomTrainer random = base.start(Start.RANDOM);
        count("radius 10:8", Verdict.COLLAPSED, seed -> base.radius(10, 8).fit(normal(seed, 1, 1)));
        count(
                "3x30, radius 8:5, oblong data",
                Verdict.PINCHED,
                seed -> base.lattice(Lattice.rect(3, 30)).radius(8, 5).fit(normal(seed, 3, 1)));
        count(
                "random start, online, radius 0",
                Verdict.DOMINATED,
                seed -> random.seed(seed).rule(Rule.ONLINE).radius(0, 0).fit(blobs(seed, 4, 12)));
        count(
                "random start, radius 0.4:0.4",
                Verdict.TANGLED,
                seed -> random.seed(seed).radius(0.4, 0.4).fit(normal(seed, 1, 1)));
    }

    private static void count(String name, Verdict expected, IntFunction<Som> fit) {
        Map<Verdict, Long> verdicts = IntStream.rangeClosed(1, SEEDS)
                .mapToObj(fit)
                .collect(Collectors.groupingBy(map -> map.health().verdict(), TreeMap::new, Collectors.counting()));
        System.out.printf(
                Locale.ROOT,
                "%s: %s in %d of %d seeds %s%n",
                name,
                Node.word(expected),
                verdicts.getOrDefault(expected, 0L),
                SEEDS,
                verdicts);
    }

    private static void clusters() {
        agreement("blobs", Som.trainer(), blobs(1, 8, 5), "blob");
        agreement("penguins", Som.trainer().ignore("year"), read("classification/penguins.csv"), "species");
        agreement("iris", Som.trainer(), read("maps/iris.csv"), "species");
        agreement("optdigits", Som.trainer().labels("class"), read("classification/optdigits.train.csv.gz"), "class");
        agreement("flow_cytometry", Som.trainer(), read("maps/flow_cytometry.csv.gz"), "gate");
    }

    private static void agreement(String name, SomTrainer trainer, Table table, String truth) {
        int count = Set.copyOf(table.text(truth)).size();
        double[] indexes = IntStream.rangeClosed(1, 10)
                .mapToObj(seed -> trainer.seed(seed).clusters(count).fit(table).predict(table, MapColumn.CLUSTER))
                .mapToDouble(predicted -> adjustedRand(predicted.text("cluster"), table.text(truth)))
                .toArray();
        DoubleSummaryStatistics all = Arrays.stream(indexes).summaryStatistics();
        System.out.printf(
                Locale.ROOT,
                "%s, %d clusters: adjusted Rand index %.3f; over 10 seeds, mean %.3f, from %.3f to %.3f%n",
                name,
                count,
                indexes[0],
                all.getAverage(),
                all.getMin(),
                all.getMax());
    }

    /** Rows without a cluster count as one more cluster. */
    private static double adjustedRand(List<String> a, List<String> b) {
        double both = pairs(IntStream.range(0, a.size()).mapToObj(r -> List.of(a.get(r), b.get(r))));
        double inA = pairs(a.stream()), inB = pairs(b.stream()), chance = inA * inB / (a.size() * (a.size() - 1.0) / 2);
        return (both - chance) / ((inA + inB) / 2 - chance);
    }

    private static <T> double pairs(Stream<T> groups) {
        return groups.collect(Collectors.groupingBy(group -> group, Collectors.counting())).values().stream()
                .mapToDouble(n -> n * (n - 1.0) / 2)
                .sum();
    }

    static double[][] normal(int seed, double... deviations) {
        Random random = new Random(seed);
        return Stream.generate(() -> Arrays.stream(deviations)
                        .map(deviation -> deviation * random.nextGaussian())
                        .toArray())
                .limit(2000)
                .toArray(double[][]::new);
    }

    static Table blobs(int seed, int blobs, int columns) {
        Random random = new Random(seed);
        double[][] centres = Stream.generate(
                        () -> random.doubles(columns, -20, 20).toArray())
                .limit(blobs)
                .toArray(double[][]::new);
        double[][] rows = IntStream.range(0, 2000)
                .mapToObj(r -> Arrays.stream(centres[r % blobs])
                        .map(centre -> centre + random.nextGaussian())
                        .toArray())
                .toArray(double[][]::new);
        return Table.of(rows)
                .beside(Table.ofText(
                        "blob",
                        IntStream.range(0, rows.length)
                                .mapToObj(r -> "blob " + r % blobs)
                                .toArray(String[]::new)));
    }
}
