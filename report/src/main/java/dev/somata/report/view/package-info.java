/** What each kind of model has to show, as figures and sentences. Public only for the page; use {@code Report}. */
@NullMarked
package dev.somata.report.view;

import org.jspecify.annotations.NullMarked;
