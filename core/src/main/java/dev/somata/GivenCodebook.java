package dev.somata;

import dev.somata.encoder.Schema;
import dev.somata.internal.check.Require;
import dev.somata.internal.encode.Coding;
import dev.somata.internal.encode.ColumnTransform;
import dev.somata.internal.encode.Encoder;
import dev.somata.internal.map.FittedMap;
import dev.somata.internal.map.RowSample;
import dev.somata.map.Codebook;
import dev.somata.table.Column;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Takes in prototypes that the user gives in the data's own units, as a map or as the start of one. */
final class GivenCodebook {
    private GivenCodebook() {}

    /** An unscaled map over these columns, which has seen no rows. */
    static Som map(List<String> columns, Codebook codebook) {
        Require.that(
                columns.size() == codebook.dimensions(),
                "the prototypes have " + codebook.dimensions() + " values, but there are " + columns.size()
                        + " column names");
        Schema schema = new Schema(columns.stream().map(Column::numbers).toList());
        RowSample prototypes = RowSample.of(codebook);
        double[] mean = prototypes.mean();
        RowSample.Range range = prototypes.range();
        // Only a column that lies far from zero is centred, for float32's sake; the others come back bit for bit.
        List<Coding> codings = IntStream.range(0, mean.length)
                .mapToObj(d -> new Coding(
                        d,
                        new ColumnTransform.Identity(),
                        codebook.match().isAngular() || Math.abs(mean[d]) <= 4 * range.width(d) ? 0 : mean[d],
                        1))
                .toList();
        Encoder encoder = new Encoder(schema, codings, false);
        return FittedMap.som(encoder, encoded(codebook, encoder));
    }

    /** A codebook in the data's units, with one value for each of the encoder's dimensions, in encoded units. */
    static Codebook encoded(Codebook codebook, Encoder encoder) {
        Require.that(
                codebook.dimensions() == encoder.dimensions(),
                "the codebook has " + codebook.dimensions() + " columns, but the map has " + encoder.dimensions() + ": "
                        + String.join(", ", encoder.schema().names()));
        double[][] prototypes = codebook.prototypes();
        for (double[] prototype : prototypes) {
            Arrays.setAll(prototype, d -> {
                Coding coding = encoder.coding(d);
                return coding.isIndicator()
                        ? (prototype[d] - coding.centre()) / coding.scale()
                        : coding.encode(prototype[d]);
            });
        }
        return Codebook.of(codebook.lattice(), codebook.match(), prototypes);
    }
}
