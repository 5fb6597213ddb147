/** Models on disk: the {@code .som} container, and writing a file so that a failure harms nothing. */
@NullMarked
package dev.somata.store;

import org.jspecify.annotations.NullMarked;
