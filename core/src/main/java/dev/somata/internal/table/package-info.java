/** The work behind a table: blocks, sparse cells, dates, samples and summaries. */
@NullMarked
package dev.somata.internal.table;

import org.jspecify.annotations.NullMarked;
