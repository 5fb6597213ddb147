/** How far back a map remembers a chaotic series. */
@NullMarked
package dev.somata.lab.memory;

import org.jspecify.annotations.NullMarked;
