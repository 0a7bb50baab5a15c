#!/usr/bin/env python3
"""Measures every figure of docs/performance.md, and prints its tables.

It installs and builds what it needs, and fails if an answer is wrong.
Run nothing else meanwhile. Example: bench/measure.py solver --every 10
"""

import json
import os
import statistics
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import harness
from harness import (
    EMPTY,
    ROOT,
    VALUE_SUITES,
    Listed,
    Qubic,
    install,
    is_exact,
    lines_of,
    marks,
    require,
    run,
    seconds_of,
    share,
    table,
    total,
)

HARDEST = [
    "X--OX-----------/-----O----X-----/---------X------/O--------------- O",
    "-----------X----/------O---------/-----XX--O------/---------------- O",
]
EARLY_DRAW = "-----------X---X/----------------/---------O------/---------------- O"


def baseline(qubic: Qubic) -> None:
    rows = []
    for name in VALUE_SUITES:
        positions = replace(qubic, every=5 * qubic.every).suite(name)
        lines = run(harness.baseline(), "solve", 5, text=lines_of(positions))
        settled, theirs = [], 0.0
        for position, line in zip(positions, lines.splitlines(), strict=True):
            value, _, _, seconds = line.split()
            if value != "unknown":
                require(value == position.value, f"the baseline errs: {position.fen}")
                settled.append(position)
                theirs += float(seconds)
        if settled:
            ours = total(qubic.solve(settled, "--no-book"))
            rows.append((f"`{name}`", len(positions), len(settled), theirs, ours))
    sums = (sum(column) for column in list(zip(*rows, strict=True))[1:])
    table(
        ("Suite", "Positions", "Compared", "Baseline", "Qubic", "Times as fast"),
        ((*row, float(row[3] / row[4])) for row in [*rows, ("All", *sums)]),
    )


def solver(qubic: Qubic) -> None:
    hard = qubic.suite("hard")

    def rows() -> Iterator[tuple[str, list[harness.Answer]]]:
        yield "The empty board", qubic.solve([Listed(EMPTY, "win")], "--no-book")
        for name in (*VALUE_SUITES, "hard"):
            yield f"`{name}`", qubic.solve(qubic.suite(name), "--no-book")
        two = "--threads", 2
        yield "`hard`, two threads", qubic.solve_singly(hard, *two, "--no-book")
        yield "`hard`, two threads and the book", qubic.solve_singly(hard, *two)

    table(
        ("Suite", "Positions", "Total time", "Longest time", "Within 1 s"),
        (
            (name, len(times), sum(times), max(times), sum(t <= 1 for t in times))
            for name, answers in rows()
            for times in [[answer["seconds"] for answer in answers]]
        ),
    )


def hardest(qubic: Qubic) -> None:
    def row(fen: str) -> tuple[object, ...]:
        one, two = (
            qubic.solve([Listed(fen, "draw")], "--no-book", "--threads", threads)[0]
            for threads in (1, 2)
        )
        return f"`{fen}`", one["nodes"], one["seconds"], two["seconds"]

    table(("Position", "Nodes", "One thread", "Two threads"), map(row, HARDEST))


def threads(qubic: Qubic) -> None:
    hard = replace(qubic, every=2 * qubic.every).suite("hard")

    def nodes(count: int) -> list[int]:
        answers = qubic.solve_singly(hard, "--no-book", "--threads", count)
        return [answer["nodes"] for answer in answers]

    one = nodes(1)

    def row(count: int) -> tuple[object, ...]:
        many = nodes(count)
        each = (a / b for a, b in zip(many, one, strict=True))
        return count, sum(many) / sum(one), statistics.geometric_mean(each)

    table(("Threads", "In total", "As a geometric mean"), map(row, (2, 4, 8, 16)))


def distances(qubic: Qubic) -> None:
    def row(name: str, positions: list[Listed]) -> tuple[object, ...]:
        answers = qubic.solve(positions, "--distance", "--no-book", "--time", 10)
        exact = [answer for answer in answers if is_exact(answer)]
        longest = max((answer["seconds"] for answer in exact), default=0.0)
        return name, len(positions), len(exact), total(exact), longest

    table(
        ("Set", "Positions", "Exact", "Total time", "Longest time"),
        (row(*each) for each in qubic.distance_sets().items()),
    )


def games(qubic: Qubic) -> None:
    positions = qubic.game_positions()
    own = qubic.solve(positions, "--distance", "--time", 1)
    command = "analyze", "moves", "--distance", "--time", 1, "--fen"
    every = [qubic.json(*command, each.fen)[0] for each in positions]

    def row(name: str, least: int, most: int) -> tuple[object, ...]:
        chosen = [i for i, p in enumerate(positions) if least <= marks(p.fen) <= most]
        complete = sum(all(map(is_exact, every[i]["moves"])) for i in chosen)
        exact = sum(is_exact(own[i]) for i in chosen)
        return name, share(exact, len(chosen)), share(complete, len(chosen))

    groups = [(f"{a} to {b}", a, b) for a, b in ((1, 3), (4, 6), (7, 10))]
    table(
        ("Marks", "Complete for the position", "Complete for every move"),
        (row(*group) for group in [*groups, ("More", 11, 64), ("All", 1, 64)]),
    )


def data(qubic: Qubic) -> None:
    install("time file /usr/bin/time")
    positions = qubic.sample(10_000)
    with TemporaryDirectory() as folder:
        cost = Path(folder, "cost")
        timed = "/usr/bin/time", "-f", "%e %M", "-o", cost, qubic.path
        options = "--moves", "--nodes", 200_000, "--threads", 2, "--json"
        lines = run(*timed, "solve", *options, text=lines_of(positions))
        seconds, kilobytes = map(float, cost.read_text().split())
    moves = [move for line in lines.splitlines() for move in json.loads(line)["moves"]]
    settled = share(sum(move["value"] != "unknown" for move in moves), len(moves))
    table(
        ("Positions", "Time", "Peak memory in MB", "Moves with a proven value"),
        [(len(positions), seconds, round(kilobytes / 1024), settled)],
    )


def proofs(qubic: Qubic) -> None:
    def row(name: str, fen: str, *options: str) -> tuple[object, ...]:
        position = "--fen", fen, "--threads", 1, *options
        with TemporaryDirectory() as folder:
            proof = Path(folder, "proof")
            return (
                name,
                seconds_of(qubic.path, "solve", *position),
                seconds_of(qubic.path, "prove", *position, "--out", proof),
                seconds_of(qubic.path, "verify", proof),
                proof.stat().st_size / 1e6,
            )

    table(
        ("What is proven", "`solve`", "`prove`", "`verify`", "Size in MB"),
        [
            row(f"The draw `{EARLY_DRAW}`", EARLY_DRAW, "--no-book"),
            row("The distance of the empty board", EMPTY, "--no-book", "--distance"),
        ],
    )


def sequences(qubic: Qubic) -> None:
    positions = qubic.suite("sequences")
    queries = "".join(f"position fen {p.fen}\nquery sequence\n" for p in positions)
    rival = harness.baseline(), "sequence"
    ours = statistics.median(seconds_of(qubic.path, text=queries) for _ in range(9))
    theirs = statistics.median(
        seconds_of(*rival, text=lines_of(positions)) for _ in range(9)
    )
    table(
        ("Positions", "Baseline", "Qubic", "Times as fast"),
        [(len(positions), theirs, ours, theirs / ours)],
    )


@cache
def extras() -> Path:
    """A build with the Google Benchmark programs and the Python package."""
    install("libbenchmark-dev header benchmark/benchmark.h")
    build = ROOT / "build/bench"
    options = "-DQUBIC_BUILD_BENCHMARKS=ON", "-DQUBIC_BUILD_PYTHON=ON"
    run("cmake", "-S", ROOT, "-B", build, *options)
    run("cmake", "--build", build, "--parallel", os.cpu_count())
    return build


def python(_: Qubic) -> None:
    install("python3-numpy file /usr/lib/python3/dist-packages/numpy")
    with TemporaryDirectory() as site:
        run("cp", "-R", "tools/python/qubic", site)
        run("cmake", "--install", extras(), "--component", "python", "--prefix", site)
        script = "/usr/bin/python3", "bench/python_games.py"
        print(run("env", f"PYTHONPATH={site}", *script))


def site(qubic: Qubic) -> None:
    browser = "chromium-headless-shell"
    install("nodejs command node", "npm command npm", f"{browser} command {browser}")
    print(run("tools/gui/site/speed", qubic.path.parent))


def start(qubic: Qubic) -> None:
    query = "positions/board.txt", "force"
    with TemporaryDirectory() as folder:
        launcher = harness.unpack("HEAD", Path(folder)) / "tools/analyze"
        rows = [("`tools/analyze`, the first time", seconds_of(launcher, *query))]
        for name, command in [
            ("`tools/analyze`, later", [str(launcher)]),
            ("`qubic analyze`", [str(qubic.path), "analyze"]),
        ]:
            times = [seconds_of(*command, *query) for _ in range(101)]
            rows.append((name, statistics.median(times)))
    table(("Command", "Time"), rows)


if __name__ == "__main__":
    solving = baseline, solver, hardest, threads, distances, games, data, proofs
    harness.main(__doc__, [*solving, sequences, python, site, start])
