"""Somata's commands in pandas and NumPy, to be timed as whole processes. timing.whole says what is printed.

usage: numpy_commands.py map DATA.csv MODEL.npz SIDE EPOCHS MATCH
       numpy_commands.py fit DATA.csv MODEL.npz SIDE EPOCHS WIDTH TARGET...
       numpy_commands.py place|predict DATA.csv MODEL.npz OUT.csv
       numpy_commands.py evaluate DATA.csv MODEL.npz TARGET...

Columns are not scaled. The error is a mean distance: from the winners for a map, and from the targets for a readout.
"""

import sys
from math import nan

import numpy as np
import numpy_map
import numpy_readout
import pandas as pd
import timing
from numpy_map import Doubles

Model = dict[str, Doubles]


def trained(rows: Doubles, side: int, radii: Doubles, angular: bool = False) -> Doubles:
    """The prototypes of a map that starts from random rows."""
    start = rows[np.random.default_rng(0).integers(len(rows), size=side * side)]
    return numpy_map.train(numpy_map.narrowed(rows), start, radii, angular)


def placed(rows: Doubles, prototypes: Doubles) -> dict[str, object]:
    """Each row's unit, its place on the lattice, and its distance."""
    units = numpy_map.winners(numpy_map.narrowed(rows), prototypes)
    row, column = np.divmod(units, round(len(prototypes) ** 0.5))
    misses = rows - prototypes[units]
    distance = np.sqrt(np.einsum("ij,ij->i", misses, misses))
    return {"unit": units, "unit_row": row, "unit_column": column, "distance": distance}


def predicted(rows: Doubles, model: Model) -> Doubles:
    """The readout's predictions."""
    return numpy_readout.predict(rows, model["terms"], model["weights"])


def split(table: pd.DataFrame, targets: tuple[str, ...]) -> tuple[Doubles, Doubles]:
    """The inputs and the targets."""
    return table.drop(columns=list(targets)).to_numpy(), table[list(targets)].to_numpy()


def map_command(table: pd.DataFrame, file: str, side: str, epochs: str, match: str) -> None:
    """Train a map."""
    rows, angular = table.to_numpy(), match != "euclidean"
    radii = np.geomspace(int(side) / 2, 1, int(epochs))

    def error(prototypes: Doubles) -> float:
        nearest = prototypes[numpy_map.winners(numpy_map.narrowed(rows), prototypes)]
        return nan if angular else numpy_readout.mean_distance(rows, nearest)

    timing.whole(
        lambda: trained(numpy_map.unit_length(rows) if angular else rows, int(side), radii, angular),
        lambda prototypes: np.savez(file, prototypes=prototypes),
        error,
    )


def fit_command(table: pd.DataFrame, file: str, side: str, epochs: str, width: str, *targets: str) -> None:
    """Train a map and its Gaussian readout."""
    rows, truth = split(table, targets)

    def fit() -> Model:
        prototypes = trained(rows, int(side), np.geomspace(int(side) / 4, 0.25, int(epochs)))
        terms = numpy_readout.exponents(prototypes, float(width))
        return {"terms": terms, "weights": numpy_readout.fit(rows, truth, terms)}

    timing.whole(
        fit,
        lambda model: np.savez(file, terms=model["terms"], weights=model["weights"]),
        lambda model: numpy_readout.mean_distance(predicted(rows, model), truth),
    )


def place_command(table: pd.DataFrame, file: str, out: str) -> None:
    """Write each row's place on a map."""
    rows, prototypes = table.to_numpy(), np.load(file)["prototypes"]
    timing.whole(lambda: placed(rows, prototypes), lambda it: pd.DataFrame(it).to_csv(out, index=False), lambda _: nan)


def predict_command(table: pd.DataFrame, file: str, out: str) -> None:
    """Write a readout's predictions."""
    rows, model = table.to_numpy(), dict(np.load(file))
    timing.whole(lambda: predicted(rows, model), lambda it: pd.DataFrame(it).to_csv(out, index=False), lambda _: nan)


def evaluate_command(table: pd.DataFrame, file: str, *targets: str) -> None:
    """Measure a readout's error."""
    (rows, truth), model = split(table, targets), dict(np.load(file))
    timing.whole(lambda: numpy_readout.mean_distance(predicted(rows, model), truth), lambda _: None, lambda it: it)


if __name__ == "__main__":
    globals()[sys.argv[1] + "_command"](pd.read_csv(sys.argv[2]), *sys.argv[3:])
