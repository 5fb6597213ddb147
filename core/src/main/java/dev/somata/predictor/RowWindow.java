package dev.somata.predictor;

import dev.somata.table.Table;

/** Goes through a block's rows in order, with the next few at hand so that a map can meet them together. */
final class RowWindow {
    private static final int ROWS = 16;

    @FunctionalInterface
    interface Visitor {
        /** The block's row number {@code row} is {@code window[place]}. */
        void visit(double[][] window, int place, int row);
    }

    private RowWindow() {}

    /** @param block {@code [dimension][row]} */
    static void forEach(double[][] block, int from, int to, Visitor visitor) {
        double[][] window = new double[Math.min(ROWS, to - from)][block.length];
        for (int first = from; first < to; first += ROWS) {
            int count = Math.min(ROWS, to - first);
            for (int place = 0; place < count; place++) {
                Table.row(block, first + place, window[place]);
            }
            for (int place = 0; place < count; place++) {
                visitor.visit(window, place, first + place);
            }
        }
    }
}
