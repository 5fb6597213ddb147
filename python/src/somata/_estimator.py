"""What the four estimators share: their map's parameters, reading X, learning on, files and pictures."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.utils.validation import check_is_fitted

from . import _settings
from ._call import Call
from ._columns import Columns, Reading, checked, floats, names_of, numbered
from ._jvm import java, strings
from ._pictures import Plot, Report, Summary
from ._state import State
from ._tables import to_java

Names = str | Sequence[str] | None
Span = float | tuple[float, float] | None


@dataclass(kw_only=True, eq=False, repr=False)
class Estimator(BaseEstimator):  # type: ignore[misc]
    grid: tuple[int, int] | None = None
    lattice: str | None = None
    wrap: str | None = None
    rule: str | None = None
    match: str | None = None
    neighbourhood: str | None = None
    epochs: int | None = None
    radius: Span = None
    rate: Span = None
    init: str | None = None
    inputs: Names = None
    ignore: Names = None
    scale: str | None = None
    column_transform: str | None = None
    random_state: int | np.random.RandomState | np.random.Generator | None = None
    n_jobs: int | None = None
    verbose: bool = True

    def save(self, file: str | os.PathLike[str]) -> None:
        """Writes a `.som` file, which `somata.load` and the command line open.

        After `partial_fit` it is a checkpoint, which holds some of the rows and can go on learning exactly.
        """
        self._fitted.save(file)

    def summary(self) -> str:
        """What was chosen and how good it is, as `somata inspect` prints it."""
        with self._call() as call:
            return Summary(self._summary(call).page().toString())

    def report(
        self, X: Any = None, y: Any = None, *, title: str = "", rows: bool = True, ignore: Names = None
    ) -> Report:
        """An interactive page. With data it also shows where the rows fall, and holds some, unless `rows` is false.

        `ignore` leaves columns out of it altogether: those of X, and a map's own labels.
        """
        with self._call() as call:
            report = self._report(call, X, y).title(title).ignore(strings(_settings.listed(ignore)))
            report = report if rows else report.withoutRows()
            return Report(str(call.wait(report.html)), [str(view) for view in report.views()])

    def plot(
        self,
        view: str = "u-matrix",
        X: Any = None,
        y: Any = None,
        *,
        columns: Names = None,
        title: str | None = None,
        theme: str = "light",
        ignore: Names = None,
    ) -> Plot:
        """One view, such as "hits", "planes" or "relevance".

        `columns` picks among the panels of a view that has many, and `ignore` is as for `report`.
        """
        with self._call() as call:
            report = self._report(call, X, y).ignore(strings(_settings.listed(ignore)))
            plot = call.wait(report.plot, view, strings(_settings.listed(columns)))
            plot = plot.theme(*_settings.choice("report.draw.Theme")("theme", theme))
            return Plot(plot if title is None else plot.title(title), view)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_state")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    @property
    def _fitted(self) -> State:
        check_is_fitted(self)
        return self._state

    def _call(self) -> Call:
        return Call(_settings.threads(self.n_jobs), self.verbose)

    def _summary(self, call: Call) -> Any:
        raise NotImplementedError

    def _reading(self) -> Reading:
        return Reading()

    def _checked(self, X: Any) -> Any:
        return checked(X, self.__sklearn_tags__().input_tags.sparse)

    def _training(self) -> Any:
        return _settings.applied(java("map.MapTraining").defaults(), _settings.MAP, self)

    def _configured(self, call: Call, trainer: Any) -> Any:
        return _settings.applied(trainer, _settings.EVERY_TRAINER, self).threads(call.threads).progress(call.watch)

    def _adopt(self, state: State, names: list[str] | None, width: int) -> Self:
        """Only a fit that has succeeded changes the estimator."""
        self._state = state
        self.n_features_in_ = width
        if names is not None:
            self.feature_names_in_ = np.array(names, dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        return self

    def _open(self, state: State) -> Self:
        """Takes on a model from a file."""
        names = list(state.kinds)
        return self._adopt(state, None if names == numbered("x", len(names)) else names, len(names))

    def _feature_names(self) -> list[str]:
        if hasattr(self, "feature_names_in_"):
            return list(self.feature_names_in_)
        return numbered("x", self.n_features_in_)

    def _named(self, X: Any) -> tuple[Any, list[str]]:
        """New rows, and their columns' names: their own, or by position if they or the training rows had none."""
        check_is_fitted(self)
        X = self._checked(X)
        names = names_of(X)
        if names is not None and (hasattr(self, "feature_names_in_") or set(names) >= set(self._fitted.kinds)):
            return X, names
        if X.shape[1] != self.n_features_in_:
            raise ValueError(
                f"X has {X.shape[1]} features, but {type(self).__name__} is expecting"
                f" {self.n_features_in_} features as input"
            )
        return X, self._feature_names()

    def _table(self, call: Call, X: Any, beside: Sequence[Columns] = (), *, whole: bool = False) -> Any:
        """New rows for the fitted model. Unless the `whole` is wanted, a frame's other columns are not even read."""
        X, names = self._named(X)
        kinds = self._fitted.kinds
        if isinstance(X, pd.DataFrame) and not whole and set(names) > set(kinds):
            X, names = X.loc[:, [name in kinds for name in names]], [name for name in names if name in kinds]
        return to_java(call, X, names, replace(self._reading(), kinds=kinds), beside)

    def _report(self, call: Call, X: Any, y: Any) -> Any:
        data = [] if X is None else [self._with_truths(call, X, y)]
        return java("report.Report").of(self._fitted.model, *data).threads(call.threads).progress(call.watch)

    def _with_truths(self, call: Call, X: Any, y: Any) -> Any:
        return self._table(call, X, whole=True)

    def _learn(self, call: Call, table: Any, weights: Sequence[Columns]) -> None:
        self._state.moves_on()
        weight = weights[0].names[0] if weights else None
        call.wait(java("cli.python.Batch").learn, self._state.learner, table, weight, call.watch)


def unused(name: str, taken: Sequence[str]) -> str:
    """The name, lengthened until no column has it in any case."""
    keys = {other.lower() for other in taken}
    while name.lower() in keys:
        name += "_"
    return name


def weights_of(sample_weight: Any, taken: Sequence[str]) -> list[Columns]:
    """No column or one."""
    if sample_weight is None:
        return []
    weights = np.asarray(sample_weight, dtype=float)
    if weights.ndim != 1:
        raise ValueError(f"sample_weight must hold one number for each row, but its shape is {weights.shape}")
    if not weights.any():
        raise ValueError("every sample weight is zero, so there is nothing to learn")
    return [Columns([unused("sample_weight", taken)], "number", floats(weights))]
