package example;

import dev.somata.Classifier;
import dev.somata.io.Tables;
import dev.somata.report.Report;
import dev.somata.table.Table;
import java.nio.file.Path;

/** Learns the penguins' species, saves and reloads the model, and writes its report. */
public final class Penguins {
    private Penguins() {}

    public static void main(String[] args) {
        Table penguins = Tables.read(Path.of(args[0]));
        Path file = Path.of("target/species.som");
        Classifier.fit(penguins, "species").save(file);

        Classifier model = Classifier.load(file);
        Report.of(model, penguins).save(Path.of("target/species.html"));
        System.out.println("accuracy " + model.evaluate(penguins).accuracy());
    }
}
