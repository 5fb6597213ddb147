package dev.somata.io;

import dev.somata.check.Require;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.util.Arrays;

/** A file's cells as they were written, but for some columns that have new values. */
public final class Overwritten {
    private Overwritten() {}

    /** A copy of {@code cells} in which each column that {@code changed} has too comes from there, in its old place. */
    public static Verbatim of(Verbatim cells, Table changed) {
        Require.that(cells.rows() == changed.rows(), "the cells and the table differ in rows");
        int[] sources =
                cells.names().stream().mapToInt(changed.names()::indexOf).toArray();
        Verbatim merged = new Verbatim(cells.names());
        String[] row = new String[sources.length];
        for (int index = 0; index < cells.blocks(); index++) {
            Workers.stopIfInterrupted();
            String[][] old = cells.block(index);
            double[][] fresh = changed.block(index);
            for (int r = 0; r < cells.rowsIn(index); r++) {
                for (int c = 0; c < row.length; c++) {
                    row[c] = sources[c] < 0
                            ? old[c][r]
                            : changed.columns().get(sources[c]).format(fresh[sources[c]][r]);
                }
                merged.add(Arrays.asList(row));
            }
        }
        return merged;
    }
}
