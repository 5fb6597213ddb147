/** A simulated robot arm, its logs, and the experiment that compares output functions on them. */
@NullMarked
package dev.somata.lab.arm;

import org.jspecify.annotations.NullMarked;
