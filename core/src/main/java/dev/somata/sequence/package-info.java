/**
 * The stage that gives a map a memory: it turns rows in time order into rows that carry their own past, as lags or as a
 * merge map's context. Everything after it is the ordinary map and readout.
 */
@NullMarked
package dev.somata.sequence;

import org.jspecify.annotations.NullMarked;
