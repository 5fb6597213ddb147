package dev.somata.internal.sequence;

import dev.somata.encoder.Schema;
import dev.somata.internal.check.Require;
import dev.somata.internal.format.Node;
import dev.somata.table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a stage is told at each step, which is a <i>frame</i>: the columns now, then the known columns and the calendar at
 * the step that is predicted. Nothing else of the future can reach a model.
 *
 * @param schema the columns: a forecaster's targets first, and the known ones last
 * @param known how many columns are known in advance
 * @param horizon how many steps later the predicted step is
 */
public record Channels(Timeline timeline, Schema schema, int known, int horizon) {
    private static final int MOST_HORIZON = 1_000_000;

    public Channels {
        Require.that(known >= 0 && known <= schema.size(), "more columns are known than there are");
        checkHorizon(horizon);
    }

    public static int checkHorizon(int horizon) {
        return Require.within("horizon", horizon, 0, MOST_HORIZON);
    }

    /** Every column that a table must have. */
    public Schema inputs() {
        return new Schema(Stream.concat(schema.columns().stream(), timeline.columns().stream())
                .toList());
    }

    public List<Column> knownColumns() {
        return schema.columns().subList(firstKnown(), schema.size());
    }

    /** The frame's channels. */
    List<Column> columns() {
        List<Column> columns = new ArrayList<>(schema.columns());
        columns.addAll(knownColumns());
        for (ClockUnit.Cycle cycle : timeline.cycles()) {
            columns.add(Column.numbers("sin(" + cycle.name() + ")"));
            columns.add(Column.numbers("cos(" + cycle.name() + ")"));
        }
        return columns;
    }

    public int firstKnown() {
        return schema.size() - known;
    }

    int firstOfCalendar() {
        return schema.size() + known;
    }

    /** How many steps ahead of the present a channel is. */
    int lead(int channel) {
        return channel < schema.size() ? 0 : horizon;
    }

    /** Completes a frame whose present step is at these ticks. */
    void addCalendar(double ticks, List<ClockUnit.Cycle> cycles, double[] frame) {
        int channel = firstOfCalendar();
        for (ClockUnit.Cycle cycle : cycles) {
            double turns = (ticks + horizon * timeline.interval()) % cycle.ticks() / cycle.ticks();
            frame[channel++] = StrictMath.sin(2 * Math.PI * turns);
            frame[channel++] = StrictMath.cos(2 * Math.PI * turns);
        }
    }

    Node toNode() {
        return new Node()
                .putAll(timeline.toNode())
                .putAll(Node.of(schema))
                .put("known", known)
                .put("horizon", horizon);
    }

    static Channels from(Node node) {
        return new Channels(Timeline.from(node), node.as(Schema.class), node.integer("known"), node.integer("horizon"));
    }
}
