/** The commands that draw a model, and the figures of the experiments. */
@NullMarked
package dev.somata.cli.picture;

import org.jspecify.annotations.NullMarked;
