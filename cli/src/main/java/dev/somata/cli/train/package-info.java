/** The commands that train a model on a whole table, and the options that describe a model. */
@NullMarked
package dev.somata.cli.train;

import org.jspecify.annotations.NullMarked;
