/** From a table's columns to rows of numbers: which columns, and their transforms, scaling, categories and gaps. */
@NullMarked
package dev.somata.encoder;

import org.jspecify.annotations.NullMarked;
