/** The {@code learn} command: rows come from a source, go to a learner, and are checkpointed. */
@NullMarked
package dev.somata.cli.learn;

import org.jspecify.annotations.NullMarked;
