/** Maps in other tools' formats. Start at {@link dev.somata.io.codebook.Codebooks}. */
@NullMarked
package dev.somata.io.codebook;

import org.jspecify.annotations.NullMarked;
