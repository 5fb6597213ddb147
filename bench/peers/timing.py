"""How the Python peers are timed: by the rule of the benchmarks' Timing class, with its settings."""

import os
import time
from collections.abc import Callable
from typing import TypeVar

BUDGET = float(os.environ.get("SOMATA_BUDGET", "0"))
TOO_LONG = float(os.environ.get("SOMATA_TOO_LONG", "0"))
T = TypeVar("T")


def timed(job: Callable[[], T]) -> tuple[float, T]:
    """The seconds of one run, and its result."""
    began = time.perf_counter()
    result = job()
    return time.perf_counter() - began, result


def improved(job: Callable[[], object], first: float) -> float:
    """The best seconds of a first run and of as many more as the budget asks for."""
    fastest, spent = first, 0.0
    while first < TOO_LONG and spent < BUDGET:
        seconds = timed(job)[0]
        fastest, spent = min(fastest, seconds), spent + seconds
    return fastest


def best(job: Callable[[], T]) -> tuple[float, T]:
    """The best seconds of several runs, and the result."""
    first, result = timed(job)
    return improved(job, first), result


def whole(job: Callable[[], T], save: Callable[[T], object], error: Callable[[T], float]) -> None:
    """End a process that is timed whole: run the job and save its result, as a user would.

    Prints the job's best seconds, its error, and the seconds that went on finding those two, which the caller takes
    off the process's time.
    """
    first, result = timed(job)
    save(result)
    spare, figures = timed(lambda: (improved(job, first), error(result)))
    print(*figures, spare)
