/** Bytes into text, text into chunks of whole lines, and lines into cells. Not for users. */
@NullMarked
package dev.somata.io.internal.text;

import org.jspecify.annotations.NullMarked;
