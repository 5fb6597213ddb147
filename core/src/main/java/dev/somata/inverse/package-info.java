/** Running a regressor backwards: the search for inputs that give wanted outputs. */
@NullMarked
package dev.somata.inverse;

import org.jspecify.annotations.NullMarked;
