package dev.somata.bench.data;

import dev.somata.bench.harness.MissingData;
import dev.somata.io.Tables;
import dev.somata.table.Table;
import java.nio.file.Path;

/**
 * The public data in the folder that {@code SOMATA_DATA} names. Without it, every method throws {@link MissingData}.
 */
public final class RealData {
    public static final String IRIS = "maps/iris.csv";
    public static final String CYTOMETRY = "maps/flow_cytometry.csv.gz";
    public static final String DIGITS = "classification/optdigits.train.csv.gz";

    private RealData() {}

    public static Path file(String name) {
        String folder = System.getenv("SOMATA_DATA");
        if (folder == null || folder.isEmpty()) {
            throw new MissingData("SOMATA_DATA is not set");
        }
        return Path.of(folder, name);
    }

    public static Table read(String name) {
        return Tables.read(file(name));
    }

    /** The training rows of a regression set. */
    public static Path train(String set) {
        return file("regression/" + set + ".train.csv.gz");
    }

    /** The test rows of a regression set. */
    public static Path test(String set) {
        return file("regression/" + set + ".test.csv.gz");
    }
}
