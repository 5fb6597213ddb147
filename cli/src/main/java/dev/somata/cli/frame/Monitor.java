package dev.somata.cli.frame;

import dev.somata.io.Printable;
import dev.somata.run.Progress;
import dev.somata.store.Node;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Follows a command's stages: it times them, passes on notices, and draws a bar if a person is watching. */
final class Monitor implements Progress {
    private static final int BAR_WIDTH = 30;

    /** Also the wait before the first bar, so that a quick command shows none. */
    private static final long REDRAW_NANOS = 150_000_000;

    private final Streams streams;
    private final boolean quiet;
    private final Map<String, Long> nanos = new LinkedHashMap<>();
    private final Set<String> notices = new LinkedHashSet<>();
    private final long started = System.nanoTime();
    private long counted = started;
    private long drawn = started;
    private String stage = "";

    Monitor(Streams streams, boolean quiet) {
        this.streams = streams;
        this.quiet = quiet;
    }

    /** Time counts towards the stage that was named last. */
    @Override
    public void advanced(String name, long done, long total) {
        count();
        stage = name;
        if (streams.terminal() && !quiet && counted - drawn > REDRAW_NANOS) {
            drawn = counted;
            streams.err()
                    .print(Streams.ERASE + Printable.of(name) + bar(done, total) + "  "
                            + (counted - started) / 1_000_000_000 + " s");
            streams.err().flush();
        }
    }

    private static String bar(long done, long total) {
        if (total <= 0) {
            return " ...";
        }
        double share = Math.min(1, (double) done / (double) total);
        int filled = (int) (share * BAR_WIDTH);
        return " [" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + (int) (100 * share) + "%";
    }

    @Override
    public void notice(String message) {
        if (!quiet) {
            streams.say(message);
        }
        // Bounded, because an endless stream can bring notices without end.
        if (notices.size() < 100) {
            notices.add(message);
        }
    }

    /** The first notices, for programs that read only standard output. */
    List<String> notices() {
        return List.copyOf(notices);
    }

    /** Takes the bar off the screen. */
    void clear() {
        if (drawn != started) {
            streams.err().print(Streams.ERASE);
            streams.err().flush();
        }
    }

    Node seconds() {
        count();
        Node seconds = new Node();
        nanos.forEach((name, time) -> seconds.put(name.replaceAll("[ -]", "_"), inSeconds(time)));
        return seconds.put("total", inSeconds(counted - started));
    }

    private static double inSeconds(long time) {
        return Math.rint((double) time / 1e6) / 1e3;
    }

    private void count() {
        long now = System.nanoTime();
        if (!stage.isEmpty()) {
            nanos.merge(stage, now - counted, Long::sum);
        }
        counted = now;
    }
}
