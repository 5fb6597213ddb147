/** What a command shows: the standard streams, progress, and the layout of a result. */
@NullMarked
package dev.somata.cli.terminal;

import org.jspecify.annotations.NullMarked;
