/** The linear readout: the features that it weighs, their Gram matrix, and the ridge solve. */
@NullMarked
package dev.somata.readout;

import org.jspecify.annotations.NullMarked;
