package dev.somata.cli.lab;

import dev.somata.cli.frame.Menu;

/** The commands under {@code lab}. */
public final class LabCommands {
    public static final Menu MENU = new Menu("Run simulations and experiments.")
            .add("arm-data", ArmDataCommand.class)
            .add("arm", ArmCommand.class)
            .add("adapt", AdaptCommand.class)
            .add("memory", MemoryCommand.class)
            .add("arena", ArenaCommand.class)
            .add("cells", CellsCommand.class)
            .add("touch", TouchCommand.class)
            .add("support", SupportCommand.class)
            .example("somata lab arm-data -o arm.csv")
            .example("somata lab arm --maps 2");

    private LabCommands() {}
}
