package dev.somata.lab.touch;

import dev.somata.lab.trial.Check;
import java.util.ArrayList;
import java.util.List;

/** A box whose faces are tiled with unit cells. */
record Cuboid(int length, int width, int height) {
    Cuboid {
        Check.that(length > 0 && width > 0 && height > 0, "a cuboid's sides must be at least 1");
    }

    static Cuboid cube(int side) {
        return new Cuboid(side, side, side);
    }

    /** The surface's cells, face by face, each as its centre in doubled coordinates from the cuboid's centre. */
    List<List<Integer>> cells() {
        int[] sides = sides();
        List<List<Integer>> cells = new ArrayList<>();
        for (int face = 0; face < 6; face++) {
            int axis = face / 2, first = (axis + 1) % 3, second = (axis + 2) % 3;
            int[] centre = new int[3];
            centre[axis] = face % 2 == 0 ? sides[axis] : -sides[axis];
            for (centre[first] = 1 - sides[first]; centre[first] < sides[first]; centre[first] += 2) {
                for (centre[second] = 1 - sides[second]; centre[second] < sides[second]; centre[second] += 2) {
                    cells.add(List.of(centre[0], centre[1], centre[2]));
                }
            }
        }
        return cells;
    }

    int[] sides() {
        return new int[] {length, width, height};
    }

    @Override
    public String toString() {
        return length + "x" + width + "x" + height;
    }
}
