package dev.somata.bench.data;

import dev.somata.Regressor;
import dev.somata.RegressorTrainer;
import dev.somata.Som;
import dev.somata.SomTrainer;
import dev.somata.encoder.Scaling;
import dev.somata.lab.arm.Arm;
import dev.somata.lab.arm.Babbling;
import dev.somata.lattice.Lattice;
import dev.somata.output.OutputFunction;
import dev.somata.table.Table;

/** The arm's log and the model of Hecht, Lefort and Gepperth. */
public final class Paper {
    public static final int ROWS = 232_462;
    public static final int SIDE = 20;

    /** Of the Gaussian output function, in degrees. */
    public static final int WIDTH = 200;

    public static final SomTrainer MAP = Som.trainer()
            .lattice(Lattice.rect(SIDE, SIDE))
            .scaling(Scaling.NONE)
            .inputs(Arm.ANGLES);

    public static final RegressorTrainer MODEL = Regressor.trainer()
            .plain()
            .lattice(Lattice.rect(SIDE, SIDE))
            .scaling(Scaling.NONE)
            .outputFunction(OutputFunction.gaussian(WIDTH));

    private Paper() {}

    /** The arm whose first {@link #ROWS} rows are the log. */
    public static Babbling arm() {
        return new Babbling(Arm.BARE, 1);
    }

    public static Table log() {
        return arm().take(ROWS);
    }

    /** The mean distance between the predicted hand and the true one. */
    public static double millimetres(Regressor model, Table log) {
        return 1000 * model.evaluate(log).meanDistance();
    }
}
