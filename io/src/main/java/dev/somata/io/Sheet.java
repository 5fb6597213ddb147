package dev.somata.io;

/** An opened table: its layout, and the records that follow the header. */
record Sheet(String name, Layout layout, Records records) {}
