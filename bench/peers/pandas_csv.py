"""Reads a CSV file with pandas, and prints the seconds, the peak resident bytes and the count of cells."""

import sys
from pathlib import Path

import pandas as pd
import timing


def peak_bytes() -> str:
    """From /proc, because getrusage also counts the process that started this one."""
    status = Path("/proc/self/status")
    lines = status.read_text().splitlines() if status.exists() else []
    return next((str(1024 * int(line.split()[1])) for line in lines if line.startswith("VmHWM")), "nan")


if __name__ == "__main__":
    seconds, table = timing.timed(lambda: pd.read_csv(sys.argv[1]))
    print(seconds, peak_bytes(), table.size)
