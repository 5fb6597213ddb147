"""Reads a CSV file with pandas, and prints the seconds, the peak resident bytes and the count of cells."""

import sys
import time
from pathlib import Path

import pandas as pd  # type: ignore[import-untyped]


def peak_bytes() -> str:
    """From /proc, because getrusage also counts the process that started this one."""
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next(
        (
            str(1024 * int(line.split()[1]))
            for line in lines
            if line.startswith("VmHWM")
        ),
        "NaN",
    )


def main(path: str) -> None:
    start = time.perf_counter()
    table = pd.read_csv(path)
    print(time.perf_counter() - start, peak_bytes(), table.size)


if __name__ == "__main__":
    main(sys.argv[1])
