/**
 * What all commands share: parsing, streams, progress, errors and the layout of results. A command extends
 * {@link dev.somata.cli.frame.Job} and gets one line in a {@link dev.somata.cli.frame.Menu}.
 */
@NullMarked
package dev.somata.cli.frame;

import org.jspecify.annotations.NullMarked;
