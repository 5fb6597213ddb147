/** An arm that learns to rest its palm on a surface, with stable contact as its only reward. */
@NullMarked
package dev.somata.lab.support;

import org.jspecify.annotations.NullMarked;
