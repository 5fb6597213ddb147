/** The commands that carry a model to and from other tools. */
@NullMarked
package dev.somata.cli.exchange;

import org.jspecify.annotations.NullMarked;
