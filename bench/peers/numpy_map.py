"""Trains a batch map the fastest way that NumPy allows, and prints its best seconds and its quantization error.

usage: numpy_map.py ROWS.f64 COLUMNS SIDE EPOCHS FIRST_RADIUS LAST_RADIUS REPEATS

The method is float32 OpenBLAS products on blocks of rows, argmin, per-unit sums by a sparse product, and one smoothing.
Only the epochs are timed: not the narrowing, the start or the error.
"""

import sys
import time

import numpy as np
from numpy.typing import NDArray
from scipy import sparse  # type: ignore[import-untyped]

BLOCK = 1024
Floats = NDArray[np.float32]


def winners(rows: Floats, prototypes: Floats) -> NDArray[np.intp]:
    """Each row's nearest unit. Rows end in a 1, so that one product gives |w|^2 - 2 w.x."""
    terms = np.vstack([-2 * prototypes.T, (prototypes**2).sum(axis=1)])
    scores = np.empty((BLOCK, len(prototypes)), np.float32)
    nearest = np.empty(len(rows), np.intp)
    for first in range(0, len(rows), BLOCK):
        block = rows[first : first + BLOCK]
        np.matmul(block, terms, out=scores[: len(block)]).argmin(axis=1, out=nearest[first : first + BLOCK])
    return nearest


def train(rows: Floats, prototypes: Floats, side: int, radii: NDArray[np.float64]) -> Floats:
    """One epoch for each radius."""
    places = np.indices((side, side)).reshape(2, -1).T
    squared = ((places[:, None] - places) ** 2).sum(axis=2).astype(np.float32)
    ones, starts = np.ones(len(rows), np.float32), np.arange(len(rows) + 1)
    for radius in radii:
        won = sparse.csc_array((ones, winners(rows, prototypes), starts), shape=(side * side, len(rows)))
        # The floor keeps denormal numbers, which are slow, out of the product.
        sums = np.exp(np.maximum(squared * np.float32(-0.5 / radius**2), -60)) @ (won @ rows)
        prototypes = sums[:, :-1] / sums[:, -1:]
    return prototypes


def main(file: str, columns: int, side: int, radii: NDArray[np.float64], repeats: int) -> None:
    """Print the best time of several runs, and the mean distance from a row to its winner."""
    data = np.fromfile(file).reshape(-1, columns)
    rows = np.hstack([data - data.mean(axis=0), np.ones((len(data), 1))]).astype(np.float32)
    prototypes = start = rows[np.random.default_rng(0).choice(len(rows), side * side, replace=False), :-1]
    best = float("inf")
    for _ in range(repeats):
        began = time.perf_counter()
        prototypes = train(rows, start, side, radii)
        best = min(best, time.perf_counter() - began)
    print(best, np.linalg.norm(rows[:, :-1] - prototypes[winners(rows, prototypes)], axis=1).mean())


if __name__ == "__main__":
    schedule = np.geomspace(float(sys.argv[5]), float(sys.argv[6]), int(sys.argv[4]))
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), schedule, int(sys.argv[7]))
