#!/usr/bin/env python3
"""Measures the figures of docs/strength.md, and prints its tables.

Run nothing else meanwhile. Example: bench/strength.py levels
"""

import subprocess
from collections import Counter
from collections.abc import Iterator

import harness
from harness import EMPTY, MATCH_HEADING, ROOT, Listed, Qubic, after, table


def matches(qubic: Qubic) -> None:
    def rows() -> Iterator[list[object]]:
        for limit, games, options in [
            ("20 ms a move", 400, ("--movetime", 20)),
            ("1 s + 0.01 s", 200, ("--tc", "1+0.01", "--margin", 10)),
        ]:
            result = qubic.match(
                harness.baseline(), games, *options, "--concurrency", 2
            )
            yield ["Against the baseline", limit, *result]
        result = qubic.match(
            qubic.path, 400, "--movetime", 10, "--option1", "Threads=2"
        )
        yield ["Two threads against one", "10 ms a move", *result]

    table(("Match", "Limit", *MATCH_HEADING), rows())


def levels(qubic: Qubic) -> None:
    def row(level: int) -> list[object]:
        return [
            level,
            *qubic.match(
                qubic.path,
                200,
                *("--nodes", 5000 if level < 9 else 20000, "--concurrency", 2),
                *("--option", "Hash=4", "--option1", f"Skill Level={level}"),
                *("--option2", f"Skill Level={level - 1}"),
            ),
        ]

    table(("Level", *MATCH_HEADING), map(row, range(1, 11)))


def quick_moves(qubic: Qubic, positions: list[Listed]) -> Iterator[str]:
    """Each is from a search of 10 ms with empty tables and no book."""
    pipe = subprocess.PIPE
    with subprocess.Popen(qubic.path, stdin=pipe, stdout=pipe, text=True) as engine:
        assert engine.stdout is not None
        print("setoption name OwnBook value false", file=engine.stdin)
        for position in positions:
            commands = f"ucinewgame\nposition fen {position.fen}\ngo movetime 10"
            print(commands, file=engine.stdin, flush=True)
            yield next(x for x in engine.stdout if x.startswith("bestmove")).split()[1]


def keeping(qubic: Qubic) -> None:
    def row(name: str) -> list[str]:
        positions = [each for each in qubic.suite(name) if each.value != "loss"]
        moves = zip(positions, quick_moves(qubic, positions), strict=True)
        reached = [Listed(after(position.fen, move)) for position, move in moves]
        answers = qubic.solve(reached, "--time", 5, "--threads", 2)
        outcomes = Counter(
            (position.value, answer["value"])
            for position, answer in zip(positions, answers, strict=True)
        )
        given = Counter(position.value for position in positions)
        return [
            f"`{name}`",
            f"{outcomes['win', 'loss']} of {given['win']}",
            f"{outcomes['draw', 'draw']} of {given['draw']}",
        ]

    table(("Suite", "Wins kept", "Draws kept"), map(row, harness.VALUE_SUITES))


def winning(qubic: Qubic) -> None:
    def moves_to_win(reply: str) -> int:
        game = ["000", reply]
        searches = ("best", "--time", 0.2), ("solve", "--distance", "--time", 3)
        while True:
            search = *searches[len(game) % 2], "--threads", 1
            (found,) = qubic.json("analyze", *search, "--moves", " ".join(game))
            if found["result"] != "unfinished":
                harness.require(found["result"] == "x_wins", f"X did not win: {game}")
                return (len(game) + 1) // 2
            game.append(found["move"])

    lines = (ROOT / "positions/first-replies.tsv").read_text().splitlines()
    replies = [line.split()[1] for line in lines if line.startswith("000")]
    table(
        ("O's reply", "X's moves", "The distance"),
        (
            (reply, moves_to_win(reply), 1 + best["distance"])
            for reply in replies[:: qubic.every]
            for best in qubic.solve(
                [Listed(after(after(EMPTY, "000"), reply))], "--distance"
            )
        ),
    )


if __name__ == "__main__":
    harness.main(__doc__, [matches, levels, keeping, winning])
