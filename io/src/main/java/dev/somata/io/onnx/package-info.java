/** Writes models as ONNX graphs. Nothing else in Somata loads the protobuf classes. */
@NullMarked
package dev.somata.io.onnx;

import org.jspecify.annotations.NullMarked;
