"""Fits a general-purpose learner. timing.whole says what is printed.

usage: learners.py lightgbm|lightgbm-refit|mlp TRAIN.csv TEST.csv TARGET MODEL

The error is the nRMSE on the test rows or, for a text target, the share of them that is wrong.
"""

import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import timing

# A fitted model to save, and a function from a table of inputs to its predictions.
Fitted = tuple[object, Callable[[pd.DataFrame], Any]]
Learner = Callable[[pd.DataFrame, pd.Series], Fitted]


def lightgbm(refit: bool) -> Learner:
    """Up to 2,000 trees of 63 leaves at rate 0.05, stopped early on a fifth of the rows (4,000 at most).

    Refitting that many trees on all rows is its most accurate setting, and leaving that out is its fastest.
    """
    import lightgbm as library

    def fit(inputs: pd.DataFrame, target: pd.Series) -> Fitted:
        labelled = target.dtype == "category"
        settings: dict[str, Any] = {"learning_rate": 0.05, "num_leaves": 63, "verbosity": -1}
        if labelled:
            settings |= {"objective": "multiclass", "num_class": len(target.cat.categories)}
        truth, held = target.cat.codes if labelled else target, min(4000, len(inputs) // 5)
        train = library.Dataset(inputs[held:], truth[held:])
        check = train.create_valid(inputs[:held], truth[:held])
        model = library.train(settings, train, 2000, [check], callbacks=[library.early_stopping(50, verbose=False)])
        if refit:
            model = library.train(settings, library.Dataset(inputs, truth), model.best_iteration)
        if labelled:
            return model, lambda rows: target.cat.categories[np.asarray(model.predict(rows)).argmax(axis=1)]
        return model, model.predict

    return fit


def mlp() -> Learner:
    """Two layers of 128 on standardized columns, stopped early. The target is a number."""
    from sklearn.neural_network import MLPRegressor

    def fit(inputs: pd.DataFrame, target: pd.Series) -> Fitted:
        known = pd.get_dummies(inputs, dtype=float)
        centre, spread = known.mean(), known.std().replace(0, 1)

        def scaled(rows: pd.DataFrame) -> Any:
            return ((pd.get_dummies(rows, dtype=float) - centre) / spread).to_numpy()

        model = MLPRegressor(hidden_layer_sizes=(128, 128), early_stopping=True, random_state=0)
        model.fit(scaled(inputs), (target - target.mean()) / target.std())
        return model, lambda rows: model.predict(scaled(rows)) * target.std() + target.mean()

    return fit


def main(learner: str, train_file: str, test_file: str, target: str, model_file: str) -> None:
    """Import only the library that is asked for, since the process is timed too."""
    fit = mlp() if learner == "mlp" else lightgbm(refit=learner == "lightgbm-refit")
    train = pd.read_csv(train_file)
    train = train.astype(dict.fromkeys(train.select_dtypes(exclude="number"), "category"))
    inputs = train.drop(columns=target)

    def error(fitted: Fitted) -> float:
        test = pd.read_csv(test_file).astype(train.select_dtypes("category").dtypes.to_dict())
        truth, predicted = test[target].to_numpy(), np.asarray(fitted[1](test.drop(columns=target)))
        if train[target].dtype == "category":
            return float((predicted != truth).mean())
        return float(np.sqrt(((predicted - truth) ** 2).mean() / truth.var()))

    def save(fitted: Fitted) -> None:
        Path(model_file).write_bytes(pickle.dumps(fitted[0]))

    timing.whole(lambda: fit(inputs, train[target]), save, error)


if __name__ == "__main__":
    main(*sys.argv[1:])
