/** What the experiments on memory and space share: their results' shape, and a readout that names places. */
@NullMarked
package dev.somata.lab.trial;

import org.jspecify.annotations.NullMarked;
