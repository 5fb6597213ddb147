package dev.somata.bench.peer;

import dev.somata.bench.harness.Sheet;

/** A table of Somata beside peers: the times, the quality that each reached, their ratio and its target. */
public final class Comparison {
    private static final int QUALITY_WIDTH = 19;

    private final Sheet sheet;

    public Comparison(String title) {
        sheet = new Sheet(title)
                .column("job", 34)
                .columns("Somata s")
                .column("reached", QUALITY_WIDTH)
                .column("peer", 8)
                .columns("peer s")
                .column("reached", QUALITY_WIDTH)
                .columns("times as fast")
                .column("target", 11)
                .columns("remark");
    }

    public void add(String job, Performance ours, Peer peer, Performance theirs) {
        add(job, ours, peer, theirs, Double.NaN);
    }

    /** The target is the least that the peer's time over Somata's should be. */
    public void add(String job, Performance ours, Peer peer, Performance theirs, double target) {
        double ratio = theirs.seconds() / ours.seconds();
        sheet.row(
                job,
                ours.seconds(),
                ours.quality(),
                peer,
                theirs.seconds(),
                theirs.quality(),
                ratio,
                Double.isNaN(target + ratio) ? "" : verdict(target, ratio >= target),
                (ours.remark() + " " + theirs.remark()).strip());
    }

    public static String verdict(double target, boolean met) {
        return Sheet.figure(target, 2).replace(".0", "") + (met ? ": met" : ": MISSED");
    }
}
