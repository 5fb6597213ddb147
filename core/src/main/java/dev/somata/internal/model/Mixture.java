package dev.somata.internal.model;

import dev.somata.internal.compute.SymmetricMatrix;
import dev.somata.internal.compute.kernel.RowKernels;
import dev.somata.internal.encode.Coding;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.format.Node;
import dev.somata.run.Workers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A mixture of two experts, with one feature for each output: an earlier model's sum on the rows that are not novel to it, and a
 * later model's on all others. So a model can take on a new region and lose nothing in its old one.
 *
 * @param first the dimension from which on an encoded row is the earlier model's
 * @param map the earlier model's reference map, which with its {@code novelty} is the gate
 */
public record Mixture(Readout later, int first, Readout earlier, MapTerm map, Novelty novelty) implements Term {
    /** The earlier model has no share once its fade is one over this. Any further, it would be extrapolating. */
    public static final double SHARPNESS = 36;

    /**
     * The later model, but for the earlier one's region. If that one is a mixture itself, its own earlier model is kept. Empty
     * unless both predict numbers on the same scales from the same columns.
     */
    public static Optional<Predictor> of(Predictor earlier, Predictor later) {
        Readout own = later.readout();
        if (own.link().classifies()
                || !earlier.encoder().schema().equals(later.encoder().schema())
                || !transforms(earlier).equals(transforms(later))) {
            return Optional.empty();
        }
        Mixture kept = earlier.readout().features().terms().get(0) instanceof Mixture known
                ? known
                : new Mixture(own, 0, earlier.readout(), earlier.map(), earlier.novelty());
        List<Coding> codings = Stream.concat(
                        later.encoder().codings().stream(),
                        earlier.encoder().codings().stream().skip(kept.first))
                .toList();
        Mixture mixture = new Mixture(own, later.encoder().dimensions(), kept.earlier, kept.map, kept.novelty);
        double[][] identity = new double[mixture.size()][mixture.size()];
        IntStream.range(0, identity.length).forEach(k -> identity[k][k] = 1);
        return Optional.of(new Predictor(
                new Encoder(later.encoder().schema(), codings, true),
                new Readout(Features.of(mixture), new double[] {1}, identity, own.link()),
                later.fallback(),
                later.map(),
                later.novelty()));
    }

    private static List<?> transforms(Predictor model) {
        return model.readout().outputs().stream().map(Coding::transform).toList();
    }

    /** The factor from a sum of the earlier model to one of the later. */
    public double scale(int output) {
        return earlier.outputs().get(output).scale()
                / later.outputs().get(output).scale();
    }

    /** What is added after that. */
    public double shift(int output) {
        Coding coding = later.outputs().get(output);
        return (earlier.outputs().get(output).centre() - coding.centre()) / coding.scale();
    }

    @Override
    public int size() {
        return later.outputs().size();
    }

    @Override
    public Filler filler() {
        return new Response();
    }

    @Override
    public void addPenalty(SymmetricMatrix matrix, int at, double ridge, Workers workers) {
        matrix.addToDiagonal(at, at + size(), ridge);
    }

    private final class Response implements Filler {
        private final Features.Cursor laterFeatures = later.features().cursor();
        private final Features.Cursor earlierFeatures = earlier.features().cursor();
        private final MapTerm.Response gate = map.filler();
        private final double[] differences = new double[size()];
        private double[] earlierRow = {};
        private double[] scratch = {};
        private double distance;

        /** The earlier model's. */
        private double share;

        @Override
        public void fill(double[] row, double[] features, int at) {
            if (scratch.length != row.length) {
                earlierRow = new double[row.length - first];
                scratch = new double[row.length];
            }
            System.arraycopy(row, first, earlierRow, 0, earlierRow.length);
            gate.locate(earlierRow);
            distance = Math.sqrt(RowKernels.ACTIVE.least(gate.squaredDistances()));
            share = Math.max(0, 1 - SHARPNESS * novelty.fade(earlierRow, distance));
            laterFeatures.of(row);
            if (share > 0) {
                earlierFeatures.of(earlierRow);
            }
            for (int k = 0; k < differences.length; k++) {
                double sum = laterFeatures.sum(later.weights()[k]);
                differences[k] = share > 0 ? scale(k) * earlierFeatures.sum(earlier.weights()[k]) + shift(k) - sum : 0;
                features[at + k] = sum + share * differences[k];
            }
        }

        @Override
        public void addSlopes(double[] row, double[] weights, int at, double[] slopes) {
            for (int k = 0; k < differences.length; k++) {
                double weight = weights[at + k];
                if (weight != 0 && share < 1) {
                    laterFeatures.addSlopes(row, later.weights()[k], scratch);
                    moveScratch((1 - share) * weight, slopes, 0);
                }
                if (weight != 0 && share > 0) {
                    earlierFeatures.addSlopes(earlierRow, earlier.weights()[k], scratch);
                    moveScratch(share * scale(k) * weight, slopes, first);
                    novelty.addFadeSlopes(earlierRow, distance, gate, scratch);
                    moveScratch(-SHARPNESS * differences[k] * weight, slopes, first);
                }
            }
        }

        private void moveScratch(double factor, double[] slopes, int at) {
            RowKernels.ACTIVE.addScaled(slopes, at, factor, scratch, 0, slopes.length - at);
            Arrays.fill(scratch, 0);
        }
    }

    @Override
    public Node toNode() {
        return new Node()
                .put("term", "mixture")
                .put("later", later.toNode())
                .put("first_dimension", first)
                .put("earlier", earlier.toNode())
                .put("gate_map", map.toNode())
                .put("gate_novelty", novelty.toNode());
    }

    static Mixture from(Node node) {
        return new Mixture(
                Readout.from(node.node("later")),
                node.integer("first_dimension"),
                Readout.from(node.node("earlier")),
                MapTerm.from(node.node("gate_map")),
                Novelty.from(node.node("gate_novelty")));
    }
}
