/** Running a regressor backwards: its Jacobian, and the search for inputs that give wanted outputs. */
@NullMarked
package dev.somata.inverse;

import org.jspecify.annotations.NullMarked;
