"""Trains a map with MiniSom. map_job.py has the arguments."""

import map_job
import numpy as np
from minisom import MiniSom  # type: ignore[import-untyped]
from numpy.typing import NDArray


def train(job: map_job.MapJob) -> NDArray[np.float64]:
    """MiniSom blends each batch epoch in at the learning rate, so the plain batch rule needs a steady rate of 1."""
    batch = job.rule == "batch"
    som = MiniSom(
        job.side,
        job.side,
        job.rows.shape[1],
        sigma=job.side / 2,
        decay_function=(lambda *_: 1.0) if batch else "linear_decay_to_zero",
        sigma_decay_function="inverse_decay_to_one",
        activation_distance=job.match,
        random_seed=job.seed,
    )
    prototypes: NDArray[np.float64] = som.get_weights()
    prototypes[:] = job.start.reshape(prototypes.shape)
    if batch:
        som.train_batch_offline(job.rows, job.epochs)
    else:
        som.train(job.rows, job.epochs * len(job.rows), random_order=True)
    return prototypes


if __name__ == "__main__":
    given = map_job.read()
    map_job.report(lambda: train(given))
