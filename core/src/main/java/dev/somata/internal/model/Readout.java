package dev.somata.internal.model;

import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.encode.Coding;
import dev.somata.internal.format.Node;
import dev.somata.run.Workers;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A model proper: weights on the features of some terms, and a link from their sums to the outputs. Immutable and
 * thread-safe.
 *
 * @param ridges each term's ridge, in units of the rows' weights
 * @param weights {@code [output][feature]}
 */
public record Readout(Features features, double[] ridges, double[][] weights, Link link) implements Serializable {
    /** Rows whose features stay in a core's cache. */
    private static final int ROWS_TOGETHER = 24;

    public Readout(Features features, double[] ridges, double[][] weights, List<Coding> outputs) {
        this(features, ridges, weights, new Link(outputs));
    }

    public List<Coding> outputs() {
        return link.outputs();
    }

    /** Writes the outputs, in their own units, for one row's features. Allocates nothing. */
    public void predict(double[] featureValues, double[] out) {
        RowKernels.ACTIVE.dots(weights, featureValues, out);
        link.apply(out);
    }

    /** The outputs {@code [row][output]} for encoded rows. */
    public double[][] predict(double[][] rows, Workers workers) {
        double[][] out = sums(rows, workers);
        Arrays.stream(out).forEach(link::apply);
        return out;
    }

    /** What the link is applied to, {@code [row][output]}. */
    public double[][] sums(double[][] rows, Workers workers) {
        double[][] out = new double[rows.length][weights.length];
        workers.forShares(rows.length, (from, to) -> {
            Features.Cursor cursor = features.cursor();
            if (weights.length > ROWS_TOGETHER) {
                sumTogether(cursor, rows, from, to, out);
                return;
            }
            for (int r = from; r < to; r++) {
                RowKernels.ACTIVE.dots(weights, cursor.of(rows, r), out[r]);
            }
        });
        return out;
    }

    /** The same bits, for weights that outgrow the cache: each output's are fetched once for several rows. */
    private void sumTogether(Features.Cursor cursor, double[][] rows, int from, int to, double[][] out) {
        double[][] values = new double[Math.min(ROWS_TOGETHER, to - from)][features.size()];
        double[] column = new double[values.length];
        for (int first = from; first < to; first += values.length) {
            int count = Math.min(values.length, to - first);
            for (int r = 0; r < count; r++) {
                System.arraycopy(cursor.of(rows, first + r), 0, values[r], 0, features.size());
            }
            for (int k = 0; k < weights.length; k++) {
                RowKernels.ACTIVE.dots(values, weights[k], column);
                for (int r = 0; r < count; r++) {
                    out[first + r][k] = column[r];
                }
            }
        }
    }

    /** One readout whose sums are those of some others, each times its factor. */
    public static Readout sum(List<Readout> parts, double[] factors, Link link) {
        double[][] weights = new double[link.outputs().size()][];
        Arrays.setAll(
                weights,
                k -> IntStream.range(0, factors.length)
                        .boxed()
                        .flatMapToDouble(
                                p -> Arrays.stream(parts.get(p).weights[k]).map(weight -> factors[p] * weight))
                        .toArray());
        return new Readout(
                new Features(parts.stream()
                        .flatMap(part -> part.features.terms().stream())
                        .toList()),
                parts.stream()
                        .flatMapToDouble(part -> Arrays.stream(part.ridges))
                        .toArray(),
                weights,
                link);
    }

    public Readout with(double[][] newWeights) {
        return new Readout(features, ridges, newWeights, link);
    }

    public Readout with(Link newLink) {
        return new Readout(features, ridges, weights, newLink);
    }

    public Node toNode() {
        return new Node()
                .put("terms", features.terms().stream().map(Term::toNode).toList())
                .put("ridges", Arrays.stream(ridges).boxed().toList())
                .put("weights", weights)
                .put("link", link.toNode());
    }

    public static Readout from(Node node) {
        Features features =
                new Features(node.nodes("terms").stream().map(Term::from).toList());
        Link link = Link.from(node.node("link"));
        return new Readout(
                features,
                node.numbers("ridges"),
                node.array("weights").rows(link.outputs().size(), features.size()),
                link);
    }
}
