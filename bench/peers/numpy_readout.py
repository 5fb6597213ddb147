"""The paper's Gaussian readout in NumPy: in double, block by block, on OpenBLAS.

usage: numpy_readout.py ROWS.f64 COLUMNS TARGETS PROTOTYPES.f64 WIDTH REPEATS

The last TARGETS columns are the targets. Prints the best seconds to fit, the best seconds to predict every row, and the
mean distance between predictions and targets. The ridge is given, where Somata has to choose it.
"""

import sys
import time

import numpy as np
from numpy.typing import NDArray

BLOCK = 1024
RIDGE = 1e-14
Doubles = NDArray[np.float64]


def lifted(rows: Doubles) -> Doubles:
    """Each row followed by its squared length and a 1, so that one product gives all squared distances."""
    return np.column_stack([rows, (rows**2).sum(axis=1), np.ones(len(rows))])


def exponents(prototypes: Doubles, width: float) -> Doubles:
    """The matrix that takes lifted rows to the Gaussians' exponents."""
    terms = np.vstack([-2 * prototypes.T, np.ones(len(prototypes)), (prototypes**2).sum(axis=1)])
    return np.asarray(terms * (-0.5 / width**2))


def activities(rows: Doubles, terms: Doubles) -> Doubles:
    """One row of activities for each lifted row."""
    products = rows @ terms
    return np.exp(products, out=products)


def fit(rows: Doubles, targets: Doubles, terms: Doubles) -> Doubles:
    """The ridge weights."""
    units = terms.shape[1]
    gram, cross, inputs = np.zeros((units, units)), np.zeros((units, targets.shape[1])), lifted(rows)
    for first in range(0, len(rows), BLOCK):
        block = activities(inputs[first : first + BLOCK], terms)
        gram += block.T @ block
        cross += block.T @ targets[first : first + BLOCK]
    return np.asarray(np.linalg.solve(gram + RIDGE * gram.trace() / units * np.eye(units), cross), np.float64)


def predict(rows: Doubles, terms: Doubles, weights: Doubles) -> Doubles:
    """The predictions for every row."""
    inputs = lifted(rows)
    return np.vstack([activities(inputs[at : at + BLOCK], terms) @ weights for at in range(0, len(rows), BLOCK)])


def main(data: Doubles, targets: int, terms: Doubles, repeats: int) -> None:
    """Time both jobs."""
    rows, truth = data[:, :-targets], data[:, -targets:]
    fitting = predicting = float("inf")
    for _ in range(repeats):
        began = time.perf_counter()
        weights = fit(rows, truth, terms)
        fitted = time.perf_counter()
        predicted = predict(rows, terms, weights)
        fitting, predicting = min(fitting, fitted - began), min(predicting, time.perf_counter() - fitted)
    print(fitting, predicting, np.linalg.norm(predicted - truth, axis=1).mean())


if __name__ == "__main__":
    table = np.fromfile(sys.argv[1]).reshape(-1, int(sys.argv[2]))
    count = int(sys.argv[3])
    codebook = np.fromfile(sys.argv[4]).reshape(-1, table.shape[1] - count)
    main(table, count, exponents(codebook, float(sys.argv[5])), int(sys.argv[6]))
