/** Tables: named columns of numbers or text, read block by block. */
@NullMarked
package dev.somata.table;

import org.jspecify.annotations.NullMarked;
