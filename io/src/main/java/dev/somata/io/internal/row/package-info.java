/** Records into a table: the kinds of columns, bad rows, and the threads that share the work. Not for users. */
@NullMarked
package dev.somata.io.internal.row;

import org.jspecify.annotations.NullMarked;
