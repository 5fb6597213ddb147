package dev.somata.online;

/** A fading count of odd rows, which tells a misprint from a change: odd rows are real once they keep coming. */
final class Alarm {
    private static final double PERSISTENT = 5;

    private final double fading;
    private double count;

    private Alarm(double fading, double count) {
        this.fading = fading;
        this.count = count;
    }

    /** A few odd inputs in a hundred are a place that the stream visits. */
    static Alarm ofInputs(double count) {
        return new Alarm(0.995, count);
    }

    /** Odd targets must be most of the rows. */
    static Alarm ofTargets(double count) {
        return new Alarm(0.9, count);
    }

    /** Counts a row, and says whether it is odd and alone in that. */
    boolean isStray(boolean odd) {
        count = count * fading + (odd ? 1 : 0);
        return odd && count <= PERSISTENT;
    }

    double count() {
        return count;
    }
}
