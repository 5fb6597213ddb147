/** The commands that train and use models, and their groups of options. */
@NullMarked
package dev.somata.cli.command;

import org.jspecify.annotations.NullMarked;
