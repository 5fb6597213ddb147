/** The commands that draw a model. */
@NullMarked
package dev.somata.cli.picture;

import org.jspecify.annotations.NullMarked;
