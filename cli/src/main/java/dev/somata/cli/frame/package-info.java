/**
 * What all commands share: the way from a command line to an exit status, and the files that they read and write. A
 * command extends {@link dev.somata.cli.frame.Job} and gets one line in a {@link dev.somata.cli.frame.Menu}.
 */
@NullMarked
package dev.somata.cli.frame;

import org.jspecify.annotations.NullMarked;
