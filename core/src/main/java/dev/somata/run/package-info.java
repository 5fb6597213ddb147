/** Who runs the work: threads, passes over blocks, progress and interruption. */
@NullMarked
package dev.somata.run;

import org.jspecify.annotations.NullMarked;
