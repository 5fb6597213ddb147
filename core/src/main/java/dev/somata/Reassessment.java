package dev.somata;

import dev.somata.internal.map.Assessment;
import dev.somata.internal.map.FittedMap;
import dev.somata.internal.map.SparseRows;
import dev.somata.internal.map.UnitLabels;
import dev.somata.map.Codebook;
import dev.somata.map.Rows;
import dev.somata.quality.Health;
import dev.somata.quality.Quality;
import dev.somata.run.Workers;
import dev.somata.table.Table;
import java.util.Arrays;
import java.util.List;

/** Measures a finished map on a table. The map keeps its labels, or if it has none, takes the table's. */
record Reassessment(FittedMap map, Workers workers) {
    Assessment on(Table table) {
        SparseRows sparse = SparseRows.of(map, table);
        return sparse == null ? onDense(table) : onSparse(table, sparse);
    }

    private Assessment onSparse(Table table, SparseRows rows) {
        if (map.labels().isEmpty()) {
            return rows.assess(map.codebook(), table.select(SomFit.labelColumns(table, List.of())), null, workers);
        }
        Assessment found = rows.assess(map.codebook(), table.select(List.of()), null, workers);
        return new Assessment(found.quality(), found.health(), map.labels(), found.offsets());
    }

    private Assessment onDense(Table table) {
        Codebook codebook = map.codebook();
        Table whole = map.inputs().completed(table);
        Rows rows = map.inputs().rows(whole, null, workers);
        Quality quality = Quality.of(codebook, rows, workers);
        List<UnitLabels> labels = map.labels().isEmpty() ? labels(table, rows) : map.labels();
        Assessment before = map.assessment();
        double[][] offsets = before == null ? new double[0][] : before.offsets();
        Health health;
        // The same hits mean the same rows as before, which must not be judged as new ones.
        if (before == null || !Arrays.equals(quality.hits(), before.quality().hits())) {
            health = Health.onNewRows(codebook, rows, workers);
        } else if (quality.quantizationError() != before.quality().quantizationError()) {
            health = before.health();
        } else {
            return new Assessment(before.quality(), before.health(), labels, offsets);
        }
        return Assessment.of(map, whole, rows, new Assessment(quality, health, labels, offsets), workers);
    }

    private List<UnitLabels> labels(Table table, Rows rows) {
        List<String> columns = SomFit.labelColumns(table, map.encoder().schema().names());
        return UnitLabels.of(map.codebook(), rows, table.select(columns), workers);
    }
}
