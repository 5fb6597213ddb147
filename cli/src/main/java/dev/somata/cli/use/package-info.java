/** The commands that put a saved model to work on a table. */
@NullMarked
package dev.somata.cli.use;

import org.jspecify.annotations.NullMarked;
