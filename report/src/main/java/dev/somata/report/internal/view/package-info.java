/** What each kind of model has to show, as figures and sentences. */
@NullMarked
package dev.somata.report.internal.view;

import org.jspecify.annotations.NullMarked;
