package dev.somata.map;

/**
 * A codebook and how it came about.
 *
 * @param errors for each epoch, the mean distance from the rows to the winners that they met in it
 */
public record TrainedMap(Codebook codebook, MapPlan plan, double[] errors) {}
