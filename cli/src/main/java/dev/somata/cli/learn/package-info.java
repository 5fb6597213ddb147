/** What {@code learn} does once its options are read: rows come from a source, go to a pupil, and are checkpointed. */
@NullMarked
package dev.somata.cli.learn;

import org.jspecify.annotations.NullMarked;
