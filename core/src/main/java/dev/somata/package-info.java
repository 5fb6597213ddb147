/** The models and their trainers. Start at {@code Regressor}, {@code Classifier} or {@code Som}. */
@NullMarked
package dev.somata;

import org.jspecify.annotations.NullMarked;
