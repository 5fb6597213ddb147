package dev.somata.io.onnx;

import dev.somata.check.DataException;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.model.BuiltIn;
import dev.somata.internal.model.ColumnMaps;
import dev.somata.internal.model.LinearTerm;
import dev.somata.internal.model.MapTerm;
import dev.somata.internal.model.Metric;
import dev.somata.internal.model.Mixture;
import dev.somata.internal.model.Novelty;
import dev.somata.internal.model.Predictor;
import dev.somata.internal.model.Readout;
import dev.somata.internal.model.Term;
import dev.somata.internal.model.UnitWidths;
import dev.somata.internal.model.Warp;
import dev.somata.internal.model.WarpedMap;
import dev.somata.readout.ReadoutKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A {@link Predictor}, from the graph's inputs to its outputs. */
final class PredictorNodes {
    private final Graph graph;
    private final Predictor predictor;
    private final Value cells;
    private final Value rows;
    private final Map<MapTerm, MapNodes> maps = new HashMap<>();

    /** The distance from the winner over the reach, then each numeric column's distance from its middle. */
    private final Value novelties;

    /** @param cells those of the predictor's schema */
    PredictorNodes(Value cells, Predictor predictor) {
        this(cells, EncoderNodes.of(cells, predictor.encoder()).rows(), predictor);
    }

    private PredictorNodes(Value cells, Value rows, Predictor predictor) {
        this.graph = cells.graph();
        this.cells = cells;
        this.predictor = predictor;
        this.rows = rows;
        Novelty novelty = predictor.novelty();
        int[] measured = IntStream.concat(
                        IntStream.of(0), Arrays.stream(novelty.dimensions()).map(d -> d + 1))
                .toArray();
        this.novelties = graph.beside(List.of(
                        nodes(predictor.map()).squaredDistances().rowMin().apply("Sqrt"), rows))
                .columns(measured)
                .minus(startingWith(0, novelty.middles()))
                .apply("Abs")
                .over(startingWith(novelty.reach(), novelty.halfRanges()));
    }

    private MapNodes nodes(MapTerm map) {
        return maps.computeIfAbsent(map, term -> MapNodes.of(term.codebook(), positions(rows, term.metric()), null));
    }

    Value cells() {
        return cells;
    }

    Value winner() {
        return nodes(predictor.map()).winner();
    }

    Value novelty() {
        Value intoMargin = novelties.times(Novelty.RANGE_MARGIN).minus(1).over(Novelty.RANGE_MARGIN - 1);
        return novelties.atMost(intoMargin).rowMax().atLeast(novelties.columns(0));
    }

    Value outputs() {
        Value outputs = readout(predictor.readout());
        Readout fallback = predictor.fallback();
        if (fallback == null) {
            return outputs;
        }
        Value fade = fade();
        return outputs.times(graph.scalar(1).minus(fade)).plus(readout(fallback).times(fade));
    }

    /** The fallback's share of the prediction. */
    Value fade() {
        if (predictor.fallback() == null) {
            return graph.scalar(0);
        }
        Value t = novelties.minus(1).over(Novelty.FADED - 1).betweenZeroAndOne();
        return t.squared()
                .times(graph.scalar(3).minus(t.plus(t)))
                .times(startingWith(1, predictor.novelty().influences()))
                .rowMax();
    }

    private Value startingWith(double first, double[] rest) {
        return graph.array(i -> i == 0 ? first : rest[i - 1], 1 + rest.length);
    }

    private static Value positions(Value rows, Metric metric) {
        int size = metric.dimensions();
        Value seen = rows.columns(IntStream.range(0, size).toArray());
        return metric.isDiagonal()
                ? seen.times(rows.graph().array(d -> metric.get(d, d), size))
                : seen.apply("MatMul", rows.graph().array(at -> metric.get(at % size, at / size), size, size));
    }

    private Value readout(Readout readout) {
        return EncoderNodes.decode(sums(readout), readout.outputs());
    }

    private Value sums(Readout readout) {
        List<Term> terms = readout.features().terms();
        Value sum = rows.zeros(readout.outputs().size());
        for (int t = 0; t < terms.size(); t++) {
            sum = add(
                    sum,
                    terms.get(t),
                    new Weights(readout.weights(), readout.features().start(t)));
        }
        return sum;
    }

    /** One term's part of a readout's weights. */
    private record Weights(double[][] all, int start) {
        int outputs() {
            return all.length;
        }

        /** Entry {@code at} of the row-major {@code [feature][output]} matrix that begins with feature {@code first}. */
        double get(int first, int at) {
            return all[at % outputs()][start + first + at / outputs()];
        }
    }

    private Value add(Value sum, Term term, Weights weights) {
        if (term instanceof MapTerm mapTerm) {
            return addMap(sum, mapTerm, nodes(mapTerm), false, weights);
        }
        if (term instanceof WarpedMap map) {
            return addMap(
                    sum,
                    map.map(),
                    MapNodes.of(map.map().codebook(), warped(map.warp()), null),
                    map.normalized(),
                    weights);
        }
        if (term instanceof ColumnMaps columnMaps) {
            return sum.plus(polylines(columnMaps, weights));
        }
        if (term instanceof Mixture mixture) {
            return sum.plus(mixed(mixture)
                    .apply("MatMul", graph.array(at -> weights.get(0, at), mixture.size(), weights.outputs())));
        }
        int[] dimensions = ((LinearTerm) term).dimensions();
        Value level = sum.plus(graph.array(k -> weights.get(0, k), weights.outputs()));
        return dimensions.length == 0
                ? level
                : level.plus(rows.columns(dimensions)
                        .apply("MatMul", graph.array(at -> weights.get(1, at), dimensions.length, weights.outputs())));
    }

    private Value mixed(Mixture term) {
        Encoder encoder = predictor.encoder();
        PredictorNodes earlier = new PredictorNodes(
                cells,
                rows.columns(IntStream.range(term.first(), encoder.dimensions()).toArray()),
                new Predictor(encoder, term.earlier(), term.earlier(), term.map(), term.novelty()));
        Value later = sums(term.later());
        Value share =
                graph.scalar(1).minus(earlier.fade().times(Mixture.SHARPNESS)).betweenZeroAndOne();
        return later.plus(earlier.sums(term.earlier())
                .times(graph.array(term::scale, term.size()))
                .plus(graph.array(term::shift, term.size()))
                .minus(later)
                .times(share));
    }

    private Value addMap(Value sum, MapTerm term, MapNodes map, boolean normalized, Weights weights) {
        if (!(UnitWidths.shapeOf(term.output()) instanceof BuiltIn function)) {
            throw new DataException("a model with your own output function cannot be written as ONNX");
        }
        int units = term.codebook().units();
        MapNodes tuned = term.output() instanceof UnitWidths widths ? map.scaled(widths) : map;
        Value own = tuned.activity(function), activity = normalized ? own.over(own.rowSum()) : own;
        Value levels =
                sum.plus(activity.apply("MatMul", graph.array(at -> weights.get(0, at), units, weights.outputs())));
        if (term.kind() == ReadoutKind.LINEAR) {
            return levels;
        }
        Value slopes = graph.array(
                at -> weights.get(units, at) / term.width(), term.codebook().dimensions(), units, weights.outputs());
        return graph.sum(
                levels,
                List.of(map.position().eachColumn(), map.prototypes(), slopes),
                step -> step.get(0).minus(step.get(1)).times(activity).apply("MatMul", step.get(2)));
    }

    /** A warp is its column maps with a weight for each axis. */
    private Value warped(Warp warp) {
        double[][] places = new double[warp.axes()][warp.columns().size()];
        for (int c = 0, unit = 0;
                c < warp.places().length;
                unit += warp.columns().units()[c++].length) {
            for (int i = 0, width = warp.width(c); i < warp.places()[c].length; i++) {
                places[warp.firstAxes()[c] + i % width][unit + i / width] = warp.places()[c][i];
            }
        }
        return polylines(warp.columns(), new Weights(places, 0));
    }

    /** The stretch between two neighbouring units of a column map; {@code feature} is the first one's. */
    private record Segment(int dimension, int feature, double from, double to) {}

    /** Each polyline is its first unit's weight, plus each segment's rise times the share of it that is passed. */
    private Value polylines(ColumnMaps term, Weights weights) {
        int outputs = weights.outputs();
        List<Segment> segments = new ArrayList<>();
        double[] level = new double[outputs];
        for (int c = 0, first = 0; c < term.units().length; first += term.units()[c++].length) {
            double[] chain = term.units()[c];
            for (int i = 0; i + 1 < chain.length; i++) {
                segments.add(new Segment(term.dimensions()[c], first + i, chain[i], chain[i + 1]));
            }
            for (int k = 0; k < outputs; k++) {
                level[k] += weights.get(first, k);
            }
        }
        if (segments.isEmpty()) {
            return graph.vector(level);
        }
        Value rises = graph.array(
                at -> {
                    int feature = segments.get(at / outputs).feature;
                    return weights.get(feature + 1, at % outputs) - weights.get(feature, at % outputs);
                },
                segments.size(),
                outputs);
        Value passed = rows.columns(
                        segments.stream().mapToInt(Segment::dimension).toArray())
                .minus(graph.vector(segments, Segment::from))
                .over(graph.vector(segments, segment -> segment.to - segment.from))
                .betweenZeroAndOne();
        return passed.apply("MatMul", rises).plus(graph.vector(level));
    }
}
