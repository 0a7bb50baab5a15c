"""Times qubic.label beside `qubic solve --moves`, and compares their values.

Usage: PYTHON bench/python_labels.py PROGRAM [POSITIONS [ROUNDS]]
PYTHON has the package installed, and PROGRAM is a built `qubic`.
"""

import statistics
import subprocess
import sys
import time

import numpy as np

import qubic

NODES = 200_000
VALUES = {"W": 1, "D": 0, "L": -1}


def output(*command: str, text: str = "") -> str:
    return subprocess.run(
        command, input=text, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def move_values(line: str) -> list[float]:
    """From the fifth column of a line of `solve --moves`."""
    rows = line.split("\t")[4].split("/")
    cells = (map(int, name) for name in qubic.CELLS)
    return [
        VALUES.get(rows[row][4 * layer + column], np.nan)
        for layer, row, column in cells
    ]


def main(program: str, count: str = "2000", rounds: str = "3") -> None:
    positions = output(program, "positions", "--count", count)
    solve = program, "solve", "--moves", "--nodes", str(NODES), "--threads", "auto"
    ratios = []
    for _ in range(int(rounds)):
        start = time.perf_counter()
        lines = output(*solve, text=positions)
        middle = time.perf_counter()
        labels = qubic.label(positions.splitlines(), nodes=NODES, threads="auto")
        command, call = middle - start, time.perf_counter() - middle
        expected = [move_values(line) for line in lines.splitlines()]
        if not np.array_equal(labels.move_values, expected, equal_nan=True):
            sys.exit("error: the values differ")
        ratios.append(call / command)
        print(f"command {command:.2f} s, Python {call:.2f} s", flush=True)
    print(f"Python takes {statistics.median(ratios):.3f} times as long (median)")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
