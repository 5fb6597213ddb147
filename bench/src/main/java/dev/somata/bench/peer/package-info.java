/** Runs other libraries, through their scripts in {@code bench/peers}, and sets their results beside Somata's. */
@NullMarked
package dev.somata.bench.peer;

import org.jspecify.annotations.NullMarked;
