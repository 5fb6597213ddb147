/** What is known of a table before its rows are read: the user's settings, the header and the layout. Not for users. */
@NullMarked
package dev.somata.io.internal.sheet;

import org.jspecify.annotations.NullMarked;
