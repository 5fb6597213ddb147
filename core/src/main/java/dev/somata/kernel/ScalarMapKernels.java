package dev.somata.kernel;

import java.util.Arrays;

/** The plain twin of the vector kernels. The busiest loops keep several sums, so that no addition waits for the last. */
final class ScalarMapKernels implements MapKernels {
    @Override
    public void leastScores(float[] tile, float[] packed, float[] ranking) {
        int features = tile.length / TILE;
        for (int row = 0; row < TILE; row += 2) {
            ranking[row] = ranking[row + 1] = Float.POSITIVE_INFINITY;
            ranking[TILE + row] = ranking[TILE + row + 1] = 0;
            for (int group = 0, unit = 0; group < packed.length; group += GROUP * (features + 1), unit += GROUP) {
                float a0 = packed[group], b0 = packed[group + 1], c0 = packed[group + 2], d0 = packed[group + 3];
                float a1 = a0, b1 = b0, c1 = c0, d1 = d0;
                for (int f = 0; f < features; f++) {
                    float x0 = tile[f * TILE + row], x1 = tile[f * TILE + row + 1];
                    int at = group + (f + 1) * GROUP;
                    a0 += x0 * packed[at];
                    a1 += x1 * packed[at];
                    b0 += x0 * packed[at + 1];
                    b1 += x1 * packed[at + 1];
                    c0 += x0 * packed[at + 2];
                    c1 += x1 * packed[at + 2];
                    d0 += x0 * packed[at + 3];
                    d1 += x1 * packed[at + 3];
                }
                offerGroup(a0, b0, c0, d0, unit, row, ranking);
                offerGroup(a1, b1, c1, d1, unit, row + 1, ranking);
            }
        }
    }

    private static void offerGroup(float a, float b, float c, float d, int unit, int row, float[] ranking) {
        float known = ranking[row];
        if (a < known || b < known || c < known || d < known) {
            float best = Math.min(Math.min(a, b), Math.min(c, d));
            ranking[row] = best;
            ranking[TILE + row] = (float) (unit + (a == best ? 0 : b == best ? 1 : c == best ? 2 : 3));
        }
    }

    @Override
    public void squaredDistances(float[] tile, float[] point, float[] out, int offset) {
        for (int i = 0; i < TILE; i += 2) {
            float sum0 = 0, sum1 = 0;
            for (int d = 0; d < point.length; d++) {
                float difference0 = tile[d * TILE + i] - point[d], difference1 = tile[d * TILE + i + 1] - point[d];
                sum0 += difference0 * difference0;
                sum1 += difference1 * difference1;
            }
            out[offset + i] = sum0;
            out[offset + i + 1] = sum1;
        }
    }

    @Override
    public void partialDistances(float[] tile, float[] point, boolean absolute, float[] out, int offset) {
        Arrays.fill(out, offset, offset + TILE, 0);
        for (int d = 0; d < point.length; d++) {
            for (int i = 0; i < TILE; i++) {
                float difference = tile[d * TILE + i] - point[d];
                if (!Float.isNaN(difference)) {
                    out[offset + i] += term(difference, absolute);
                }
            }
        }
    }

    @Override
    public void scores(float[] tile, float[] packed, float[] out) {
        int features = tile.length / TILE;
        for (int unit = 0; unit < packed.length / (features + 1); unit++) {
            int at = unit / GROUP * GROUP * (features + 1) + unit % GROUP;
            for (int i = 0; i < TILE; i += 4) {
                float a = packed[at], b = a, c = a, d = a;
                for (int f = 0; f < features; f++) {
                    float w = packed[at + (f + 1) * GROUP];
                    a += w * tile[f * TILE + i];
                    b += w * tile[f * TILE + i + 1];
                    c += w * tile[f * TILE + i + 2];
                    d += w * tile[f * TILE + i + 3];
                }
                out[unit * TILE + i] = a;
                out[unit * TILE + i + 1] = b;
                out[unit * TILE + i + 2] = c;
                out[unit * TILE + i + 3] = d;
            }
        }
    }

    @Override
    public void differences(float[] tile, float[] packed, boolean absolute, boolean gaps, float[] out) {
        int features = tile.length / TILE;
        for (int group = 0, run = 0; group < packed.length; group += GROUP * (features + 1), run += GROUP * TILE) {
            for (int i = 0; i < TILE; i++) {
                float a = packed[group], b = packed[group + 1], c = packed[group + 2], d = packed[group + 3];
                for (int f = 0; f < features; f++) {
                    float x = tile[f * TILE + i];
                    if (!Float.isNaN(x)) {
                        int at = group + (f + 1) * GROUP;
                        a += term(x - packed[at], absolute);
                        b += term(x - packed[at + 1], absolute);
                        c += term(x - packed[at + 2], absolute);
                        d += term(x - packed[at + 3], absolute);
                    }
                }
                out[run + i] = a;
                out[run + TILE + i] = b;
                out[run + 2 * TILE + i] = c;
                out[run + 3 * TILE + i] = d;
            }
        }
    }

    private static float term(float difference, boolean absolute) {
        return absolute ? Math.abs(difference) : difference * difference;
    }

    @Override
    public void rank(float[] values, int firstUnit, int units, float[] ranking) {
        for (int at = 0; at < units * TILE; at++) {
            int i = at % TILE;
            if (values[at] < ranking[i]) {
                ranking[2 * TILE + i] = ranking[i];
                ranking[3 * TILE + i] = ranking[TILE + i];
                ranking[i] = values[at];
                ranking[TILE + i] = (float) (firstUnit + at / TILE);
            } else if (values[at] < ranking[2 * TILE + i]) {
                ranking[2 * TILE + i] = values[at];
                ranking[3 * TILE + i] = (float) (firstUnit + at / TILE);
            }
        }
    }

    @Override
    public int within(float[] values, int units, float[] limits, int[] places) {
        int count = 0;
        for (int at = 0; at < units * TILE; at++) {
            if (values[at] <= limits[at % TILE]) {
                places[count++] = at;
            }
        }
        return count;
    }

    @Override
    public float squaredDistance(float[] a, float[] b, float[] spare) {
        float even = 0, odd = 0;
        for (int d = 0; d < a.length; d += 2) {
            even += term(a[d] - b[d], false);
            odd += term(a[d + 1] - b[d + 1], false);
        }
        return even + odd;
    }

    @Override
    public int argMin(float[] values) {
        int best = 0;
        for (int i = 1; i < values.length; i++) {
            if (values[i] < values[best]) {
                best = i;
            }
        }
        return best;
    }

    @Override
    public void planeDistances(
            float[] xs, float[] ys, float x, float y, float periodX, float periodY, float[] out, int from, int to) {
        for (int i = from; i < to; i++) {
            float across = Math.abs(xs[i] - x), down = Math.abs(ys[i] - y);
            across = Math.min(across, periodX - across);
            down = Math.min(down, periodY - down);
            out[i] = across * across + down * down;
        }
    }

    @Override
    public void bell(float[] squared, float factor, float limit, int from, int to) {
        for (int i = from; i < to; i++) {
            squared[i] = squared[i] > limit ? 0 : (float) StrictMath.exp(factor * squared[i]);
        }
    }

    @Override
    public void pull(float[] tile, float[] point, float[] pulls, int offset, float rate, float keep) {
        for (int d = 0; d < point.length; d++) {
            float x = point[d];
            if (!Float.isNaN(x)) {
                for (int i = 0; i < TILE; i++) {
                    tile[d * TILE + i] += rate * pulls[offset + i] * (x - keep * tile[d * TILE + i]);
                }
            }
        }
    }

    @Override
    public void normalize(float[] tile, float[] out) {
        for (int i = 0; i < TILE; i++) {
            float squared = 0;
            for (int at = i; at < tile.length; at += TILE) {
                squared += Float.isNaN(tile[at]) ? 0 : tile[at] * tile[at];
            }
            float scale = squared == 0 ? 0 : 1 / (float) Math.sqrt(squared);
            for (int at = i; at < tile.length; at += TILE) {
                out[at] = tile[at] * scale;
            }
        }
    }

    @Override
    public void addScaled(double[] from, int fromOffset, double weight, double[] to, int toOffset, int length) {
        for (int i = 0; i < length; i++) {
            to[toOffset + i] += weight * from[fromOffset + i];
        }
    }

    @Override
    public void splitGaps(float[] tile, int values, int present) {
        for (int i = 0; i < TILE; i++) {
            boolean gap = Float.isNaN(tile[values + i]);
            tile[present + i] = gap ? 0 : 1;
            tile[values + i] = gap ? 0 : tile[values + i];
        }
    }
}
