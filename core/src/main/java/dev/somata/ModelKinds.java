package dev.somata;

import dev.somata.store.Node;

/** Which class reads each {@code kind} of model file. */
final class ModelKinds {
    private ModelKinds() {}

    static Model from(Node node) {
        throw new IllegalArgumentException("unknown kind \"" + node.text("kind") + "\"");
    }
}
