"""The paper's whole fit in pandas and NumPy, to be timed as a process: CSV in, map, readout, arrays out.

usage: pandas_fit.py ARM.csv MODEL.npz EPOCHS
"""

import sys

import numpy as np
import numpy_map
import numpy_readout
import pandas as pd

SIDE = 20
WIDTH = 200


def main(source: str, model: str, epochs: int) -> None:
    """Fit x, y and z from the other columns, and print the number of rows."""
    table = pd.read_csv(source)
    targets = table[["x", "y", "z"]].to_numpy()
    rows = table.drop(columns=["x", "y", "z"]).to_numpy()
    rows = rows - rows.mean(axis=0)
    narrow = np.column_stack([rows, np.ones(len(rows))]).astype(np.float32)
    start = narrow[np.random.default_rng(0).choice(len(rows), SIDE * SIDE, replace=False), :-1]
    prototypes = numpy_map.train(narrow, start, SIDE, np.geomspace(SIDE / 4, 0.25, epochs)).astype(np.float64)
    weights = numpy_readout.fit(rows, targets, numpy_readout.exponents(prototypes, WIDTH))
    np.savez(model, prototypes=prototypes, weights=weights)
    print(len(rows))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
