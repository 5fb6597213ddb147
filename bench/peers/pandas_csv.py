"""Reads a CSV file with pandas, and prints the seconds, the peak resident bytes and the count of cells."""

import resource
import sys
import time

import pandas as pd  # type: ignore[import-untyped]


def main(path: str) -> None:
    start = time.perf_counter()
    table = pd.read_csv(path)
    seconds = time.perf_counter() - start
    peak = 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(seconds, peak, table.size)


if __name__ == "__main__":
    main(sys.argv[1])
