package dev.somata.lab.arm;

/**
 * One hinge of the arm: a shift from the hinge before it, then a turn. Immutable and thread-safe.
 */
public final class Joint {
    /** The turn is about the negative direction of one of the joint's own axes. */
    enum Axis {
        X(1, 2),
        Y(2, 0),
        Z(0, 1);

        /** The two coordinates that the turn mixes. */
        private final int first;

        private final int second;

        Axis(int first, int second) {
            this.first = first;
            this.second = second;
        }
    }

    private final String name;
    private final double[] offset;
    private final Axis axis;
    private final double lowest;
    private final double highest;

    Joint(String name, double[] offset, Axis axis, double lowest, double highest) {
        this.name = name;
        this.offset = offset;
        this.axis = axis;
        this.lowest = lowest;
        this.highest = highest;
    }

    public String name() {
        return name;
    }

    /** The lower limit, in degrees. */
    public double lowest() {
        return lowest;
    }

    /** The upper limit, in degrees. */
    public double highest() {
        return highest;
    }

    /** The angle at this share of the way from the lower limit to the upper. */
    public double angleAt(double share) {
        return lowest + share * (highest - lowest);
    }

    /** Moves a point from the frame after this joint into the frame before it. */
    void carry(double[] point, double degrees) {
        int first = axis.first, second = axis.second;
        double turn = -Math.toRadians(degrees);
        double cos = StrictMath.cos(turn), sin = StrictMath.sin(turn);
        double a = point[first], b = point[second];
        point[first] = cos * a - sin * b;
        point[second] = sin * a + cos * b;
        for (int i = 0; i < 3; i++) {
            point[i] += offset[i];
        }
    }
}
