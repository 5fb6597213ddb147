/** The command line's entry point and its list of commands. */
@NullMarked
package dev.somata.cli;

import org.jspecify.annotations.NullMarked;
