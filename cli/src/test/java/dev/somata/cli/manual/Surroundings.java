package dev.somata.cli.manual;

import dev.somata.Regressor;
import dev.somata.io.Tables;
import dev.somata.lab.arm.Arm;
import dev.somata.lab.arm.Babbling;
import dev.somata.lattice.Lattice;
import dev.somata.table.Table;
import dev.somata.tuning.Effort;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** What the manual's Java may use without declaring it: variables, files in the current folder, and standard streams. */
public abstract class Surroundings {
    public final Table log = new Babbling(Arm.BARE, 1).take(300);
    public final double[] angles = {30, 40, -20, 60, 100, 25, -35};
    public final double[] measuredHand = Arm.BARE.hand(angles);
    public final Regressor model =
            Regressor.trainer().lattice(Lattice.rect(3, 3)).effort(Effort.QUICK).fit(log, Arm.POSITION);
    public final Table table = Tables.read(ManualPage.ROOT.resolve(ManualPage.PENGUINS));
    public final Table runs = pendulums(1);
    public final Table newRuns = pendulums(2);
    public final InputStream in = new ByteArrayInputStream("x\n1.5\n".getBytes(StandardCharsets.UTF_8));
    public final PrintStream out = new PrintStream(OutputStream.nullOutputStream());

    /** Runs the blocks. */
    protected abstract void run(Path folder) throws Exception;

    final void enter(Path folder) throws Exception {
        Tables.write(log, folder.resolve("arm.csv"));
        Files.writeString(folder.resolve("air.csv"), "ozone,wind\n41,7.4\n-200,8\n12,12.6\n");
        Files.createDirectories(folder.resolve(ManualPage.PENGUINS).getParent());
        Files.copy(ManualPage.ROOT.resolve(ManualPage.PENGUINS), folder.resolve(ManualPage.PENGUINS));
        run(folder);
    }

    /** Three runs of a driven pendulum. The torque is planned for 100 steps beyond the last angle. */
    private static Table pendulums(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        List<double[]> rows = new ArrayList<>();
        for (int run = 0; run < 3; run++) {
            double angle = 0, speed = 0;
            for (int t = 0; t < 220; t++) {
                double torque = random.nextDouble(3);
                speed += 0.1 * (torque - 4 * Math.sin(angle) - 2 * speed);
                angle += 0.1 * speed;
                rows.add(new double[] {run, t, t < 120 ? angle : Double.NaN, torque});
            }
        }
        return Table.of(List.of("run", "t", "angle", "torque"), rows.toArray(double[][]::new));
    }
}
