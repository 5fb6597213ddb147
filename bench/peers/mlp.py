"""Fits scikit-learn's MLP on one regression set, and prints its seconds and test nRMSE.

usage: mlp.py TRAIN.csv TEST.csv TARGET...
"""

import sys
import time

import numpy as np
import pandas as pd
from sklearn.neural_network import MLPRegressor


def main(train_file: str, test_file: str, targets: list[str]) -> None:
    """Time the fit alone, on standardized columns: two layers of 128, with early stopping."""
    train, test = pd.read_csv(train_file), pd.read_csv(test_file)
    table = pd.get_dummies(pd.concat([train, test])).astype(float)
    known = table.iloc[: len(train)]
    table = (table - known.mean()) / known.std().replace(0, 1)
    x, y = table.drop(columns=targets).to_numpy(), table[targets].to_numpy().squeeze()
    model = MLPRegressor(hidden_layer_sizes=(128, 128), early_stopping=True, random_state=0)
    start = time.perf_counter()
    model.fit(x[: len(train)], y[: len(train)])
    seconds = time.perf_counter() - start
    truth = y[len(train) :]
    errors = ((model.predict(x[len(train) :]) - truth) ** 2).mean(axis=0) / truth.var(axis=0)
    print(seconds, np.sqrt(np.mean(errors)))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], sys.argv[3:])
