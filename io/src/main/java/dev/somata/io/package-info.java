/** Tables in and out. Start at {@link dev.somata.io.Tables}. */
@NullMarked
package dev.somata.io;

import org.jspecify.annotations.NullMarked;
