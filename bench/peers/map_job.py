"""The arguments that every map peer takes, and what it prints: its seconds, and then its prototypes.

usage: PEER ROWS.f64 START.f64 SIDE RULE MATCH EPOCHS SEED

The map is square, with a Gaussian neighbourhood whose radius falls from half the side to 1.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import timing
from numpy.typing import NDArray


@dataclass(frozen=True)
class MapJob:
    """A map to train."""

    rows: NDArray[np.float64]
    start: NDArray[np.float64]
    side: int
    rule: str
    match: str
    epochs: int
    seed: int


def read() -> MapJob:
    """The job on the command line."""
    rows, start, side, rule, match, epochs, seed = sys.argv[1:]
    prototypes = np.fromfile(start).reshape(int(side) ** 2, -1)
    data = np.fromfile(rows).reshape(-1, prototypes.shape[1])
    return MapJob(data, prototypes, int(side), rule, match, int(epochs), int(seed))


def report(train: Callable[[], NDArray[np.floating]]) -> None:
    """Time the training, which returns the prototypes."""
    seconds, prototypes = timing.best(train)
    print(seconds, *prototypes.ravel().tolist())
