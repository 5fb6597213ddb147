/** The errors that users see: bad data, bad settings, and names that match nothing. */
@NullMarked
package dev.somata.check;

import org.jspecify.annotations.NullMarked;
