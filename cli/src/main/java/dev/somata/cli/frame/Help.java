package dev.somata.cli.frame;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.UsageMessageSpec;

/** A command's help. An option joins a section by having that section's constant as its {@code order}. */
public final class Help {
    public static final int COLUMNS = 10;
    public static final int MAP = 20;
    public static final int READOUT = 40;
    public static final int SEQUENCES = 50;
    static final int READING = 90;
    static final int EVERY_COMMAND = 200;

    private static final int OWN = 0;
    private static final int WIDTH = 100;
    private static final Map<Integer, String> HEADINGS = Map.of(
            OWN, "Options",
            COLUMNS, "Columns",
            MAP, "The map",
            READOUT, "The readout",
            SEQUENCES, "Sequences",
            READING, "Reading tables",
            EVERY_COMMAND, "For every command");

    private Help() {}

    static String of(CommandLine command) {
        UsageMessageSpec usage = command.getCommandSpec().usageMessage();
        usage.width(WIDTH)
                .longOptionsMaxWidth(26)
                .sortOptions(false)
                .abbreviateSynopsis(true)
                .synopsisHeading("%nUsage: ")
                .descriptionHeading("%n")
                .parameterListHeading("%n")
                .commandListHeading("%nCommands:%n")
                .footerHeading("%nExamples:%n")
                .sectionMap()
                .put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, Help::sections);
        // A command without a description still gets that heading's empty line.
        return command.setSeparator(" ").getUsageMessage(Ansi.OFF).replaceAll("(\\R)\\R\\R", "$1$1");
    }

    private static String sections(CommandLine.Help help) {
        Map<Integer, List<OptionSpec>> sections = help.commandSpec().options().stream()
                .filter(option -> !option.hidden())
                .collect(Collectors.groupingBy(
                        option -> HEADINGS.containsKey(option.order()) ? option.order() : OWN,
                        TreeMap::new,
                        Collectors.toList()));
        StringBuilder text = new StringBuilder();
        sections.forEach((section, options) -> text.append(String.format("%n%s:%n", HEADINGS.get(section)))
                .append(help.optionListExcludingGroups(options)));
        return text.toString();
    }
}
