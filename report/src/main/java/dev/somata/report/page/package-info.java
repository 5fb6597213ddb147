/** The interactive report as one HTML file. Its styles and scripts are this package's resources. */
@NullMarked
package dev.somata.report.page;

import org.jspecify.annotations.NullMarked;
