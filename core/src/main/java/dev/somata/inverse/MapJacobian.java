package dev.somata.inverse;

import dev.somata.kernel.RowKernels;
import dev.somata.map.Codebook;
import dev.somata.map.Match;
import dev.somata.predictor.Predictor;
import dev.somata.readout.MapTerm;
import dev.somata.readout.Metric;
import dev.somata.readout.ReadoutKind;
import java.util.Arrays;

/** The map's part of the chain rule, at the row that a cursor last predicted. For one thread. */
final class MapJacobian {
    private final MapTerm map;
    private final Predictor.Cursor cursor;
    private final int units;

    /** {@code [dimension][unit]}, as the match sees them. */
    private final double[][] prototypes;

    /** The derivative by each unit's activity, and later by its squared distance. */
    private final double[] byUnit;

    MapJacobian(MapTerm map, Predictor.Cursor cursor) {
        Codebook codebook = map.codebook();
        this.map = map;
        this.cursor = cursor;
        this.units = codebook.units();
        this.prototypes = new double[codebook.dimensions()][units];
        this.byUnit = new double[units];
        for (int unit = 0; unit < units; unit++) {
            double[] prototype = codebook.match().seen(codebook.prototype(unit));
            for (int d = 0; d < prototype.length; d++) {
                prototypes[d][unit] = prototype[d];
            }
        }
    }

    /** Adds the slopes of the map's weighted features along the encoded row, and returns their weighted sum. */
    double addReadout(double[] weights, double[] slopes) {
        MapTerm.Response response = cursor.response();
        double[] position = response.position();
        double[] byPosition = new double[position.length];
        System.arraycopy(weights, 0, byUnit, 0, units);
        if (map.kind() == ReadoutKind.LOCAL_LINEAR) {
            double scale = 1 / map.width();
            for (int d = 0; d < position.length; d++) {
                int at = (d + 1) * units;
                for (int unit = 0; unit < units; unit++) {
                    byUnit[unit] += scale * weights[at + unit] * (position[d] - prototypes[d][unit]);
                }
                byPosition[d] = scale * RowKernels.ACTIVE.dot(weights, at, response.activity(), units);
            }
        }
        double sum = RowKernels.ACTIVE.dot(byUnit, 0, response.activity(), units);
        map.output().pullBack(response.squaredDistances(), response.activity(), byUnit);
        addThroughDistances(byPosition, slopes);
        return sum;
    }

    /** Adds {@code factor} times the slopes of the distance from the winner. */
    void addDistance(double factor, double[] slopes) {
        if (factor != 0) {
            Arrays.fill(byUnit, 0);
            byUnit[cursor.winner()] = factor / (2 * cursor.distance());
            addThroughDistances(new double[prototypes.length], slopes);
        }
    }

    private void addThroughDistances(double[] byPosition, double[] slopes) {
        double[] position = cursor.response().position();
        double[] squares = cursor.response().squaredDistances();
        Match match = map.codebook().match();
        for (int d = 0; d < position.length; d++) {
            double sum = 0;
            for (int unit = 0; unit < units; unit++) {
                double offset = position[d] - prototypes[d][unit];
                sum += byUnit[unit]
                        * (match == Match.MANHATTAN ? Math.signum(offset) * Math.sqrt(squares[unit]) : offset);
            }
            byPosition[d] += 2 * sum;
        }
        if (match.isAngular()) {
            throughNormalization(byPosition);
        }
        Metric metric = map.metric();
        for (int d = 0; d < position.length; d++) {
            for (int axis = 0; axis < position.length; axis++) {
                slopes[d] += byPosition[axis] * metric.get(axis, d);
            }
        }
    }

    /** Only the part across the row's direction survives scaling it to length 1. */
    private void throughNormalization(double[] byPosition) {
        double[] direction = cursor.response().position();
        double length = RowKernels.ACTIVE.dot(map.metric().apply(cursor.row()), 0, direction, direction.length);
        double along = RowKernels.ACTIVE.dot(byPosition, 0, direction, direction.length);
        Arrays.setAll(byPosition, d -> length > 0 ? (byPosition[d] - along * direction[d]) / length : 0);
    }
}
