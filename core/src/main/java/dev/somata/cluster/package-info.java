/** Ward's clustering of a map's units. */
@NullMarked
package dev.somata.cluster;

import org.jspecify.annotations.NullMarked;
