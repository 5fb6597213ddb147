package dev.somata.cli.syntax;

/** The headings under which the help lists options, in order. */
public enum Section {
    OWN("Options"),
    COLUMNS("Columns"),
    MAP("The map"),
    READOUT("The readout"),
    SEQUENCES("Sequences"),
    READING("Reading tables"),
    EVERY_COMMAND("For every command");

    final String heading;

    Section(String heading) {
        this.heading = heading;
    }
}
