package dev.somata.lab.touch;

import dev.somata.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A finger that slides over a cuboid from a random cell in a random direction. It feels only what happens in its own
 * frame, so the object's pose makes no difference. Not thread-safe.
 */
public final class Finger {
    private static final double TURNING = 0.25;

    /** How often a finger that follows edges goes over one, to the next face. */
    private static final double CROSSING = 0.25;

    private static final List<String> SLIPS = List.of("straight", "left", "right", "edge");
    private static final int STRAIGHT = 0;
    private static final int LEFT = 1;
    private static final int RIGHT = 2;
    private static final int EDGE = 3;

    /** How the finger chooses its way. */
    public enum Policy {
        /** It turns one time in four. */
        RANDOM,
        /** It turns left at an edge, and so goes round the face, but now and then crosses. */
        EDGE
    }

    private final int[] sides;
    private final List<List<Integer>> cells;
    private final SplittableRandom random;

    /** In doubled coordinates, so that the centres of cells are whole numbers. */
    private final int[] place;

    private int[] normal = new int[3];
    private int[] slide = new int[3];

    Finger(Cuboid cuboid, SplittableRandom random) {
        this.sides = cuboid.sides();
        this.cells = cuboid.cells();
        this.random = random;
        this.place = cells.get(random.nextInt(cells.size())).stream()
                .mapToInt(c -> c)
                .toArray();
        int axis = face() / 2;
        normal[axis] = Integer.signum(place[axis]);
        slide[(axis + 1) % 3] = 1;
        IntStream.range(0, random.nextInt(4)).forEach(turn -> turn(LEFT));
    }

    /** The names of what the finger feels. If the cuboid is {@code textured}, each face feels different. */
    static List<String> senses(boolean textured) {
        return Stream.concat(SLIPS.stream(), Table.numbered("texture_", textured ? 6 : 0).stream())
                .toList();
    }

    /** Slides on by one cell, and returns the {@link #senses}. */
    double[] slide(Policy policy, boolean textured) {
        double[] senses = new double[SLIPS.size() + (textured ? 6 : 0)];
        int turn = choose(policy);
        turn(turn);
        senses[turn] = 1;
        senses[EDGE] = isAtEdge() ? 1 : 0;
        advance();
        if (textured) {
            senses[SLIPS.size() + face()] = 1;
        }
        return senses;
    }

    /** The number of the cell that the finger is on, from 0. */
    int cell() {
        return cells.indexOf(List.of(place[0], place[1], place[2]));
    }

    private int choose(Policy policy) {
        if (policy == Policy.EDGE) {
            return isAtEdge() && random.nextDouble() >= CROSSING ? LEFT : STRAIGHT;
        }
        return random.nextDouble() >= TURNING ? STRAIGHT : random.nextBoolean() ? LEFT : RIGHT;
    }

    private void turn(int turn) {
        if (turn != STRAIGHT) {
            int[] old = slide;
            slide = IntStream.range(0, 3)
                    .map(i -> (turn == LEFT ? 1 : -1)
                            * (normal[(i + 1) % 3] * old[(i + 2) % 3] - normal[(i + 2) % 3] * old[(i + 1) % 3]))
                    .toArray();
        }
    }

    private boolean isAtEdge() {
        return IntStream.range(0, 3).anyMatch(i -> Math.abs(place[i] + 2 * slide[i]) > sides[i]);
    }

    private void advance() {
        boolean crosses = isAtEdge();
        Arrays.setAll(place, i -> place[i] + (crosses ? slide[i] - normal[i] : 2 * slide[i]));
        if (crosses) {
            int[] down = Arrays.stream(normal).map(n -> -n).toArray();
            normal = slide;
            slide = down;
        }
    }

    private int face() {
        int axis = IntStream.range(0, 3)
                .filter(i -> Math.abs(place[i]) == sides[i])
                .findFirst()
                .orElseThrow();
        return 2 * axis + (place[axis] > 0 ? 0 : 1);
    }
}
