/** What the commands say of each kind of model and of its errors, for people and as JSON. */
@NullMarked
package dev.somata.cli.summary;

import org.jspecify.annotations.NullMarked;
