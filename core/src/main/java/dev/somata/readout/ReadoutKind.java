package dev.somata.readout;

/** What each unit of the map offers to the readout. */
public enum ReadoutKind {
    /** Its activity {@code o}. */
    LINEAR,
    /** Its activity, and {@code o (x - w) / width} for each dimension: a plane around each prototype. */
    LOCAL_LINEAR;

    public int featuresPerUnit(int dimensions) {
        return this == LINEAR ? 1 : 1 + dimensions;
    }
}
