/** Pictures of a model: an interactive page, and plots for papers. Start at {@link dev.somata.report.Report}. */
@NullMarked
package dev.somata.report;

import org.jspecify.annotations.NullMarked;
