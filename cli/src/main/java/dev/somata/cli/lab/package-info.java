/** The {@code lab} commands, which print and write what the simulations and experiments return. */
@NullMarked
package dev.somata.cli.lab;

import org.jspecify.annotations.NullMarked;
