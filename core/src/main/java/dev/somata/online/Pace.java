package dev.somata.online;

import dev.somata.check.Require;
import dev.somata.store.Node;
import java.util.Arrays;
import java.util.List;

/**
 * How many rows pass between refreshes. At leisure, a refresh costs about as much as summing those rows did. While a
 * fresher readout would have predicted clearly better, refreshes come sooner, as far as a budget allows. Not thread-safe.
 */
final class Pace {
    /** The most arithmetic that refreshes may spend for each row. */
    private static final double BUDGET = 2e7;

    private static final int LEAST_HURRIED = 4;
    private static final int LEAST_LEISURELY = 16;

    /** A young model is refreshed before its rows have grown by this share. */
    private static final double YOUNG = 1.0 / 8;

    /** Lateness is the served loss over the freshest readout's, on about so many latest rows. */
    private static final double LATEST_ROWS = 200;

    private static final double TOO_LATE = 1.1;
    private static final double IN_TIME = 1.03;

    private int interval;
    private double servedLoss;
    private double freshLoss;

    Pace(int interval) {
        this.interval = interval;
    }

    static int leisurely(Student student, long rows) {
        double even = Math.max(student.features() / 2.0, student.rebuiltRows() / 4.0);
        return (int) Math.max(1, Math.min(YOUNG * (double) rows, Math.max(LEAST_LEISURELY, even)));
    }

    private static int hurried(Student student) {
        double features = student.features();
        return (int) Math.max(LEAST_HURRIED, features * features * (features / 3 + student.rebuiltRows()) / BUDGET);
    }

    int interval() {
        return interval;
    }

    /** Takes note of a batch that the student has not learned yet. */
    void adjust(Student student, List<Observation> batch, Ranges ranges, long rows) {
        Binding model = student.model();
        double fading = StrictMath.exp(-Math.max(1, batch.size()) / LATEST_ROWS);
        servedLoss *= fading;
        freshLoss =
                fading * freshLoss + Arrays.stream(model.losses(batch, ranges)).sum();
        for (Observation row : batch) {
            servedLoss += row.weight() * model.loss(row, row.guess(), ranges);
        }
        if (!batch.stream().allMatch(model::knowsLevels)) {
            // The model that knows the new level is several refreshes away.
            interval = 0;
        } else if (batch.isEmpty() || servedLoss <= IN_TIME * freshLoss) {
            interval += 1 + interval / 4;
        } else if (servedLoss > TOO_LATE * freshLoss) {
            interval /= 2;
        }
        interval = Math.min(leisurely(student, rows), Math.max(hurried(student), interval));
    }

    Node toNode() {
        return new Node()
                .put("interval", interval)
                .put("served_loss", servedLoss)
                .put("fresh_loss", freshLoss);
    }

    static Pace from(Node node) {
        Pace pace = new Pace(Require.positive("the interval", node.integer("interval")));
        pace.servedLoss = node.number("served_loss");
        pace.freshLoss = node.number("fresh_loss");
        return pace;
    }
}
