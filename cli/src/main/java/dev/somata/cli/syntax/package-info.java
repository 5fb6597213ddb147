/**
 * How commands are typed: their options and operands, the parser, the help and shell completion. It stands on Commons
 * CLI, and uses no annotations, because reading those would take longer than a small job does.
 */
@NullMarked
package dev.somata.cli.syntax;

import org.jspecify.annotations.NullMarked;
