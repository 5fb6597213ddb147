package dev.somata.lab.arena;

import dev.somata.lab.trial.Walk;
import java.util.List;
import java.util.SplittableRandom;

/** A walled grid of 6x6 cells. Its agent turns left or right one time in five, or when it is blocked, and then steps. */
public enum Arena {
    /** The agent feels its turn, and the walls around its own body. By symmetry, it can be right one time in four. */
    BARE("bare walls"),
    /** The same, but the north wall has a texture, which feels unlike the others. */
    TEXTURED("one textured wall"),
    /** The body never turns, so the agent feels which way it slides and which walls it touches. */
    SLIDING("sliding body");

    public static final int SIDE = 6;
    public static final int CELLS = SIDE * SIDE;

    private static final double TURNING = 0.2;

    /** Headings count quarter turns to the left, from north. */
    private static final int[] EAST = {0, -1, 0, 1};

    private static final int[] NORTH = {1, 0, -1, 0};

    private final String description;

    Arena(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }

    /** A walk from a random start. Its places count the cells row by row, from the south-west corner. */
    public Walk walk(int steps, SplittableRandom random) {
        List<String> names = names();
        double[][] senses = new double[steps][names.size()];
        int[] places = new int[steps];
        int x = random.nextInt(SIDE), y = random.nextInt(SIDE), heading = random.nextInt(4);
        for (int step = 0; step < steps; step++) {
            int turn = 0;
            if (isBlocked(x, y, heading) || random.nextDouble() < TURNING) {
                turn = random.nextBoolean() ? 1 : 3;
                turn = isBlocked(x, y, heading + turn) ? 4 - turn : turn;
            }
            heading = (heading + turn) % 4;
            x += EAST[heading];
            y += NORTH[heading];
            places[step] = y * SIDE + x;
            for (int side = 0; side < 4; side++) {
                senses[step][side] = isBlocked(x, y, this == SLIDING ? side : heading + side) ? 1 : 0;
            }
            senses[step][4 + (this == SLIDING ? heading : (turn + 1) / 2)] = 1;
            if (this == TEXTURED && isBlocked(x, y, 0)) {
                int side = (4 - heading) % 4;
                senses[step][side] = 0;
                senses[step][7 + side] = 1;
            }
        }
        return new Walk(names, senses, places);
    }

    private List<String> names() {
        List<String> own = List.of(
                "wall ahead",
                "wall left",
                "wall behind",
                "wall right",
                "straight",
                "left",
                "right",
                "texture ahead",
                "texture left",
                "texture behind",
                "texture right");
        return switch (this) {
            case BARE -> own.subList(0, 7);
            case TEXTURED -> own;
            case SLIDING ->
                List.of("wall north", "wall west", "wall south", "wall east", "north", "west", "south", "east");
        };
    }

    private static boolean isBlocked(int x, int y, int heading) {
        int nextX = x + EAST[heading % 4], nextY = y + NORTH[heading % 4];
        return nextX < 0 || nextX >= SIDE || nextY < 0 || nextY >= SIDE;
    }
}
