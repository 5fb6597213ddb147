"""The NumPy baseline: a batch map, the fastest way that NumPy allows. map_job.py has the arguments.

The method is float32 OpenBLAS products on blocks of rows, argmin, per-unit sums by a sparse product, and one smoothing.
Only the epochs are timed, not the narrowing.
"""

import map_job
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Doubles = NDArray[np.float64]


def block_rows(units: int) -> int:
    """Enough rows to hide the interpreter on a small map, and few enough to stay in the cache on a large one."""
    return 256 if units > 2000 else max(1024, 2**18 // units)


def narrowed(rows: Doubles) -> Floats:
    """The rows in float32, each followed by a 1, so that one product gives |w|^2 - 2 w.x."""
    result = np.ones((len(rows), rows.shape[1] + 1), np.float32)
    result[:, :-1] = rows
    return result


def unit_length(rows: Doubles) -> Doubles:
    """Among rows of length 1, the nearest is the one at the smallest angle."""
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


def winners(rows: Floats, prototypes: Doubles) -> NDArray[np.intp]:
    """Each narrowed row's nearest unit."""
    terms = np.vstack([-2 * prototypes.T, (prototypes**2).sum(axis=1)]).astype(np.float32)
    size = block_rows(len(prototypes))
    scores = np.empty((size, len(prototypes)), np.float32)
    nearest = np.empty(len(rows), np.intp)
    for first in range(0, len(rows), size):
        block = rows[first : first + size]
        np.matmul(block, terms, out=scores[: len(block)]).argmin(axis=1, out=nearest[first : first + size])
    return nearest


def train(rows: Floats, prototypes: Doubles, radii: Doubles, angular: bool = False) -> Doubles:
    """One epoch on narrowed rows for each radius."""
    # Imported here, so that a process that only predicts does not pay for it.
    from scipy import sparse  # type: ignore[import-untyped]

    side = round(len(prototypes) ** 0.5)
    squared = np.subtract.outer(np.arange(side), np.arange(side)) ** 2
    ones, starts = np.ones(len(rows), np.float32), np.arange(len(rows) + 1)
    for radius in radii:
        won = sparse.csc_array((ones, winners(rows, prototypes), starts), shape=(side * side, len(rows)))
        # A Gaussian smooths along one side at a time. The floor keeps out denormal numbers, which are slow.
        along = np.exp(np.maximum(squared * (-0.5 / radius**2), -300))
        sums = (along @ (won @ rows).reshape(side, -1)).reshape(side, side, -1)
        sums = (along @ sums).reshape(side * side, -1)
        prototypes = unit_length(sums[:, :-1]) if angular else sums[:, :-1] / sums[:, -1:]
    return prototypes


def main(job: map_job.MapJob) -> None:
    """Train on centred rows, which keeps float32 accurate."""
    centre = job.rows.mean(axis=0)
    rows, radii = narrowed(job.rows - centre), np.geomspace(job.side / 2, 1, job.epochs)
    map_job.report(lambda: train(rows, job.start - centre, radii) + centre)


if __name__ == "__main__":
    main(map_job.read())
