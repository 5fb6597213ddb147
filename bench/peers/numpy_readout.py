"""The paper's Gaussian readout in NumPy: in double, block by block, on OpenBLAS.

usage: numpy_readout.py ROWS.f64 COLUMNS TARGETS PROTOTYPES.f64 WIDTH

The last TARGETS columns are the targets. Prints the best seconds to fit, the best seconds to predict every row, and the
mean distance between predictions and targets. The ridge is given, where Somata has to choose it.
"""

import sys

import numpy as np
import timing
from numpy_map import Doubles, block_rows

RIDGE = 1e-14


def lifted(rows: Doubles) -> Doubles:
    """Each row followed by its squared length and a 1, so that one product gives all squared distances."""
    return np.column_stack([rows, np.einsum("ij,ij->i", rows, rows), np.ones(len(rows))])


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
    size = max(1024, block_rows(units))
    gram, cross, inputs = np.zeros((units, units)), np.zeros((units, targets.shape[1])), lifted(rows)
    for first in range(0, len(rows), size):
        block = activities(inputs[first : first + size], terms)
        gram += block.T @ block
        cross += block.T @ targets[first : first + size]
    return np.asarray(np.linalg.solve(gram + RIDGE * gram.trace() / units * np.eye(units), cross), np.float64)


def predict(rows: Doubles, terms: Doubles, weights: Doubles) -> Doubles:
    """The predictions for every row."""
    inputs, size = lifted(rows), block_rows(len(weights))
    return np.vstack([activities(inputs[at : at + size], terms) @ weights for at in range(0, len(rows), size)])


def mean_distance(points: Doubles, others: Doubles) -> float:
    """The mean distance between rows of the same number."""
    return float(np.linalg.norm(points - others, axis=1).mean())


def main(data: Doubles, targets: int, terms: Doubles) -> None:
    """Time both jobs."""
    rows, truth = data[:, :-targets], data[:, -targets:]
    fitting, weights = timing.best(lambda: fit(rows, truth, terms))
    predicting, predicted = timing.best(lambda: predict(rows, terms, weights))
    print(fitting, predicting, mean_distance(predicted, truth))


if __name__ == "__main__":
    table = np.fromfile(sys.argv[1]).reshape(-1, int(sys.argv[2]))
    count = int(sys.argv[3])
    codebook = np.fromfile(sys.argv[4]).reshape(-1, table.shape[1] - count)
    main(table, count, exponents(codebook, float(sys.argv[5])))
