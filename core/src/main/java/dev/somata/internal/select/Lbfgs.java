package dev.somata.internal.select;

import static dev.somata.internal.compute.Vectors.dot;
import static dev.somata.internal.compute.Vectors.plus;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Limited-memory BFGS with a backtracking line search, for a few steps on an objective that is costly to evaluate. */
final class Lbfgs {
    private static final double SUFFICIENT_DECREASE = 1e-4;
    private static final int MOST_HALVINGS = 4;

    /** No parameter moves further in a step. They are logarithms, or entries of a matrix near the identity. */
    private static final double LONGEST_MOVE = 1;

    private static final double FIRST_MOVE = 0.3;

    /** A value and its gradient at a point. */
    record Point(double[] x, double value, double[] gradient) {}

    private record Pair(double[] step, double[] change) {}

    private Lbfgs() {}

    /** Takes up to {@code steps} steps, and fewer if three in a row gain less than {@code enough} together. */
    static Point minimize(Function<double[], Point> objective, double[] start, int steps, double enough) {
        List<Pair> history = new ArrayList<>();
        List<Double> values = new ArrayList<>();
        Point here = objective.apply(start);
        for (int step = 0; step < steps && !(step >= 3 && values.get(step - 3) - here.value < enough); step++) {
            values.add(here.value);
            Optional<Point> next = search(objective, here, direction(here.gradient, history), history.isEmpty());
            if (next.isEmpty()) {
                break;
            }
            Pair pair = new Pair(plus(next.get().x, -1, here.x), plus(next.get().gradient, -1, here.gradient));
            if (dot(pair.step, pair.change) > 0) {
                history.add(pair);
            }
            here = next.get();
        }
        return here;
    }

    private static Optional<Point> search(
            Function<double[], Point> objective, Point here, double[] direction, boolean blind) {
        double longest = Arrays.stream(direction).map(Math::abs).max().orElse(0);
        double slope = dot(here.gradient, direction);
        double length = blind ? FIRST_MOVE / longest : Math.min(1, LONGEST_MOVE / longest);
        for (int halving = 0; halving < MOST_HALVINGS && slope < 0; halving++, length /= 3) {
            Point next = objective.apply(plus(here.x, length, direction));
            if (next.value < here.value + SUFFICIENT_DECREASE * length * slope) {
                return Optional.of(next);
            }
        }
        return Optional.empty();
    }

    /** The two-loop recursion. */
    private static double[] direction(double[] gradient, List<Pair> history) {
        double[] q = Arrays.stream(gradient).map(g -> -g).toArray();
        double[] alphas = new double[history.size()];
        for (int i = history.size() - 1; i >= 0; i--) {
            Pair pair = history.get(i);
            alphas[i] = dot(pair.step, q) / dot(pair.step, pair.change);
            q = plus(q, -alphas[i], pair.change);
        }
        if (!history.isEmpty()) {
            Pair last = history.get(history.size() - 1);
            q = plus(new double[q.length], dot(last.step, last.change) / dot(last.change, last.change), q);
        }
        for (int i = 0; i < history.size(); i++) {
            Pair pair = history.get(i);
            q = plus(q, alphas[i] - dot(pair.change, q) / dot(pair.step, pair.change), pair.step);
        }
        return q;
    }
}
