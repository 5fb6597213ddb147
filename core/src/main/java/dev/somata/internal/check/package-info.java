/** Checks of arguments, the matching of names and levels, and access to the parts of exported types. */
@NullMarked
package dev.somata.internal.check;

import org.jspecify.annotations.NullMarked;
