package dev.somata.internal.sequence;

import dev.somata.Forecaster;
import dev.somata.internal.format.Node;
import dev.somata.sequence.Memory;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A forecaster's choice of inputs and target.
 *
 * @param memory the targets' latest lags, and the context
 * @param otherLags the latest lags of the other columns; with 0, only the known ones are read
 * @param seasons the seasons, in steps, after which the targets are read again
 * @param longestLag how far back means over ever longer stretches reach; 0 for none
 * @param cycles how many of the calendar's cycles are inputs, shortest first
 */
public record LagSpec(Form form, Memory memory, int otherLags, List<Integer> seasons, int longestLag, int cycles) {
    /** Each stretch is this share of its lag long. */
    private static final double STRETCH = 0.3;

    /** What is predicted. */
    public enum Form {
        /** The target, from its earlier values. */
        LEVEL,
        /** The target's change, from its present value and how the earlier ones differ from that. */
        CHANGE,
        /** The change, from the differences alone: for a series that is bound for values it has never had. */
        DIFFERENCES
    }

    public LagSpec {
        seasons = List.copyOf(seasons);
    }

    LagSpec with(Form other) {
        return new LagSpec(other, memory, otherLags, seasons, longestLag, cycles);
    }

    LagSpec with(Memory other) {
        return new LagSpec(form, other, otherLags, seasons, longestLag, cycles);
    }

    LagSpec withOtherLags(int lags) {
        return new LagSpec(form, memory, lags, seasons, longestLag, cycles);
    }

    LagSpec withSeason(int season) {
        return new LagSpec(
                form,
                memory,
                otherLags,
                Stream.concat(seasons.stream(), Stream.of(season)).distinct().toList(),
                longestLag,
                cycles);
    }

    LagSpec withLongestLag(int lag) {
        return new LagSpec(form, memory, otherLags, seasons, lag, cycles);
    }

    LagSpec withCycles(int count) {
        return new LagSpec(form, memory, otherLags, seasons, longestLag, count);
    }

    /** Trains the stage for a series whose first {@code targets} columns are the targets' past. */
    Stage stage(Series series, int targets, MapSettings settings) {
        return lagged(series.channels(), targets)
                .withContext(series, byColumn(series.channels(), targets).size(), memory, settings);
    }

    /** The stage without its context, which reads the leading lags: the latest of each column. */
    Stage lagged(Channels channels, int targets) {
        List<List<Lag>> byColumn = byColumn(channels, targets);
        Set<Lag> lags = new LinkedHashSet<>();
        byColumn.forEach(column -> lags.add(column.get(0)));
        byColumn.forEach(lags::addAll);
        IntStream.range(0, 2 * cycles).forEach(c -> lags.add(Lag.at(channels.firstOfCalendar() + c, 0)));
        return new Stage(channels, List.copyOf(lags), null);
    }

    int inputs(Channels channels, int targets) {
        return lagged(channels, targets).columns().size()
                + memory.depth() * byColumn(channels, targets).size();
    }

    private List<List<Lag>> byColumn(Channels channels, int targets) {
        return IntStream.range(0, channels.schema().size())
                .mapToObj(c -> c < targets ? ofTarget(channels, c) : ofOther(channels, c))
                .filter(lags -> !lags.isEmpty())
                .toList();
    }

    private List<Lag> ofTarget(Channels channels, int column) {
        List<Lag> lags = new ArrayList<>();
        IntStream.range(0, Math.max(memory.lags(), form == Form.DIFFERENCES ? 2 : 1))
                .forEach(lag -> lags.add(Lag.at(column, lag)));
        for (int season : seasons) {
            int lag = Math.floorMod(-channels.horizon(), season);
            lags.add(Lag.at(column, lag));
            lags.add(Lag.at(column, lag + season));
            lags.add(Lag.at(column, season));
        }
        for (int lag = memory.lags(); lag <= longestLag; lag += 1 + (int) (STRETCH * lag)) {
            lags.add(new Lag(column, lag, Math.min(longestLag, lag + (int) (STRETCH * lag)), false));
        }
        return lags.stream()
                .filter(lag -> form != Form.DIFFERENCES || lag.oldest() > 0)
                .map(lag -> new Lag(column, lag.newest(), lag.oldest(), form != Form.LEVEL && lag.oldest() > 0))
                .toList();
    }

    private List<Lag> ofOther(Channels channels, int column) {
        boolean known = column >= channels.firstKnown(),
                text = channels.schema().columns().get(column).isText();
        List<Lag> lags = new ArrayList<>();
        if (known && channels.horizon() > 0) {
            lags.add(Lag.at(column + channels.known(), 0));
            if (channels.horizon() > 1 && !text) {
                lags.add(new Lag(column + channels.known(), 1, channels.horizon() - 1, false));
            }
        }
        IntStream.range(0, Math.max(otherLags, known ? 1 : 0)).forEach(lag -> lags.add(Lag.at(column, lag)));
        return lags;
    }

    /** The lags and contexts that this model reads. */
    public static LagSpec of(Forecaster model) {
        return ForecastDesign.of(model).lagSpec();
    }

    public Node toNode() {
        return new Node()
                .put("form", form)
                .putAll(Node.of(memory))
                .put("other_lags", otherLags)
                .put("seasons", seasons)
                .put("longest_lag", longestLag)
                .put("cycles", cycles);
    }

    static LagSpec from(Node node) {
        return new LagSpec(
                node.choice("form", Form.class),
                node.as(Memory.class),
                node.integer("other_lags"),
                node.integerList("seasons"),
                node.integer("longest_lag"),
                node.integer("cycles"));
    }
}
