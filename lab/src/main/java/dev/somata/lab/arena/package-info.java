/** An agent that learns where it is from its own moves and the walls that it touches. */
@NullMarked
package dev.somata.lab.arena;

import org.jspecify.annotations.NullMarked;
