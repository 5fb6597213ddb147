package dev.somata.bench.shapes;

import dev.somata.bench.harness.Command;
import dev.somata.bench.harness.Sheet;
import dev.somata.bench.harness.Timing;
import dev.somata.bench.peer.Peer;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * One job, three ways: through the API, as a process, and by the fastest peer if there is one.
 *
 * @param error of the API's result, by the measure that the peer reports; NaN if there is none to compare
 */
record Task<T>(Supplier<T> api, Command process, ToDoubleFunction<T> error, Supplier<Optional<Task.Rival>> rival) {
    /** For processes and peers, which gain less from a second run than the API does from the JIT. */
    private static final Timing BRIEF = new Timing(0.4, 0.8);

    /** A peer's figures, NaN where it has none. */
    record Rival(String name, double seconds, double processSeconds, double error) {
        static final Rival NONE = new Rival("", Double.NaN, Double.NaN, Double.NaN);
    }

    static <T> Task<T> of(Supplier<T> api, Command process) {
        return new Task<>(api, process, result -> Double.NaN, Optional::empty);
    }

    Task<T> judged(ToDoubleFunction<T> measure) {
        return new Task<>(api, process, measure, rival);
    }

    Task<T> beside(Supplier<Optional<Rival>> peer) {
        return new Task<>(api, process, error, peer);
    }

    /** Beside a peer that does the whole job from a CSV file. */
    Task<T> beside(Peer peer, Object... arguments) {
        return beside(() -> {
            Peer.Whole run = peer.whole(BRIEF, arguments);
            return Optional.of(new Rival(peer.toString(), run.seconds(), run.processSeconds(), run.error()));
        });
    }

    static Sheet sheet() {
        return new Sheet("Seconds by API and as a process, and times as fast as the peer; * is scaled up")
                .column("shape", 13)
                .column("feature", 9)
                .column("API", 10)
                .columns("process")
                .column("peer", 8)
                .column("API", 10)
                .columns("process", "API x", "process x", "error", "peer's error");
    }

    void run(Shape shape, Feature feature, Sheet sheet) {
        Timing.Timed<T> ours = Timing.BRISK.of(api);
        double whole = BRIEF.seconds(process::run);
        Rival peer = rival.get().orElse(Rival.NONE);
        sheet.row(
                shape,
                feature,
                ours.seconds(),
                whole,
                peer.name,
                peer.seconds,
                peer.processSeconds,
                peer.seconds / ours.seconds(),
                peer.processSeconds / whole,
                error.applyAsDouble(ours.result()),
                peer.error);
    }
}
