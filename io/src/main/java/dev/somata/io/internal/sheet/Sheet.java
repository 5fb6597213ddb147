package dev.somata.io.internal.sheet;

import dev.somata.io.internal.cell.Records;

/** An opened table: its layout, and the records that follow the header. */
public record Sheet(String name, Layout layout, Records records) {}
