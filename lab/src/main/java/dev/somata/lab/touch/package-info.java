/** A finger that learns an object's shape, and its own place on it, from how it slides. */
@NullMarked
package dev.somata.lab.touch;

import org.jspecify.annotations.NullMarked;
