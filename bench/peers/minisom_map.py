"""Trains MiniSom on a square Gaussian map whose radius ends at 1, and prints its seconds and then its prototypes.

usage: minisom_map.py ROWS.f64 COLUMNS SIDE EPOCHS SEED
"""

import sys
import time

import numpy as np
from minisom import MiniSom  # type: ignore[import-untyped]


def main(file: str, columns: int, side: int, epochs: int, seed: int) -> None:
    """Use the online rule from the PCA start, with a rate that decays to zero."""
    rows = np.fromfile(file).reshape(-1, columns)
    som = MiniSom(
        side,
        side,
        columns,
        sigma=side / 2,
        decay_function="linear_decay_to_zero",
        sigma_decay_function="inverse_decay_to_one",
        random_seed=seed,
    )
    began = time.perf_counter()
    som.pca_weights_init(rows)
    som.train(rows, epochs * len(rows), random_order=True)
    print(time.perf_counter() - began, *som.get_weights().ravel())


if __name__ == "__main__":
    main(sys.argv[1], *(int(argument) for argument in sys.argv[2:6]))
