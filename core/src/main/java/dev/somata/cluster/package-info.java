/** What can be said of a trained map's units: the clusters that they form, and the labels of the rows that they win. */
@NullMarked
package dev.somata.cluster;

import org.jspecify.annotations.NullMarked;
