/** Tells a file's format, and opens those that are not plain separated text. Not for users. */
@NullMarked
package dev.somata.io.internal.format;

import org.jspecify.annotations.NullMarked;
