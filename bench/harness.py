"""What the benchmark scripts share: the programs, the suites and the tables."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parents[1]
VALUE_SUITES = ("end", "middle", "early", "opening")
EMPTY = "/".join(["-" * 16] * 4) + " X"

Answer = dict[str, Any]


class Listed(NamedTuple):
    """A position, with its value and its distance where they are known."""

    fen: str
    value: str | None = None
    distance: int | None = None


def run(*command: object, text: str = "") -> str:
    """The output of a command that must succeed."""
    words = [str(word) for word in command]
    done = subprocess.run(words, input=text, capture_output=True, text=True, cwd=ROOT)
    if done.returncode != 0:
        sys.exit(f"{done.stderr}error: {' '.join(words)} failed")
    return done.stdout


def seconds_of(*command: object, text: str = "") -> float:
    start = time.perf_counter()
    run(*command, text=text)
    return time.perf_counter() - start


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"error: {fault}")


def install(*needs: str) -> None:
    """Each need is written as tools/scripts/packages.sh describes."""
    script = 'source tools/scripts/packages.sh && require_packages "$@"'
    run("bash", "-c", script, "install", *needs)


def built(checkout: Path) -> Path:
    """The program that the launcher of a checkout builds."""
    run(checkout / "tools/qubic", "--version")
    return checkout / "build/release/qubic"


def unpack(commit: str, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    run("git", "archive", "--output", folder / "source.tar", commit)
    run("tar", "-xf", folder / "source.tar", "-C", folder)
    return folder


@cache
def baseline() -> Path:
    program = ROOT / "build/baseline"
    program.parent.mkdir(exist_ok=True)
    flags = "-std=c++20", "-O3", "-march=native"
    run(os.getenv("CXX", "c++"), *flags, "bench/baseline/baseline.cc", "-o", program)
    return program


def after(fen: str, cell: str) -> str:
    layer, row, column = map(int, cell)
    at = 17 * row + 4 * layer + column
    return fen[:at] + fen[-1] + fen[at + 1 : -1] + ("O" if fen[-1] == "X" else "X")


def marks(fen: str) -> int:
    return 64 - fen.count("-")


def lines_of(positions: Iterable[Listed]) -> str:
    return "".join(position.fen + "\n" for position in positions)


def is_exact(answer: Answer) -> bool:
    """Whether both the value and the distance are proven."""
    return answer["value"] == "draw" or answer["distance"] is not None


def total(answers: Iterable[Answer]) -> float:
    return float(sum(answer["seconds"] for answer in answers))


def share(count: int, of: int) -> str:
    """It is rounded down, so that 100% means all."""
    return f"{count:,} of {of:,} ({1000 * count // of / 10}%)" if of else "none"


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Prints Markdown, a row as soon as it is measured."""

    def show(cells: Sequence[object]) -> None:
        print("|", " | ".join(map(text_of, cells)), "|", flush=True)

    def text_of(cell: object) -> str:
        if isinstance(cell, float):
            return f"{cell:.3g}" if cell < 100 else f"{cell:,.0f}"
        return f"{cell:,}" if isinstance(cell, int) else str(cell)

    show(heading)
    show(["---"] * len(heading))
    for row in rows:
        show(row)
    print()


@dataclass(frozen=True)
class Qubic:
    """A program to measure, on every `every`th of each set of positions."""

    path: Path
    every: int = 1

    def json(self, *words: object, text: str = "") -> list[Answer]:
        lines = run(self.path, *words, "--json", text=text).splitlines()
        return [json.loads(line) for line in lines]

    def solve(self, positions: Sequence[Listed], *options: object) -> list[Answer]:
        """On one thread unless `options` say otherwise. Fails on a wrong answer."""
        threads = () if "--threads" in options else ("--threads", 1)
        answers = self.json("solve", *threads, *options, text=lines_of(positions))
        for known, answer in zip(positions, answers, strict=True):
            for key, right in ("value", known.value), ("distance", known.distance):
                found = answer.get(key)
                settled = right is not None and found not in (None, "unknown")
                require(not settled or found == right, f"wrong {key}: {known.fen}")
        return answers

    def solve_singly(
        self, positions: Sequence[Listed], *options: object
    ) -> list[Answer]:
        """All threads work on one position, where a list would be shared out."""
        return [self.solve([position], *options)[0] for position in positions]

    def rows(self, name: str) -> list[list[str]]:
        lines = (ROOT / f"positions/suites/{name}.txt").read_text().splitlines()
        return [line.split() for line in lines if line[0] != "#"][:: self.every]

    def suite(self, name: str) -> list[Listed]:
        return [
            Listed(" ".join(row[:2]), row[2], int(row[-1]) if "in" in row else None)
            for row in self.rows(name)
        ]

    def game_positions(self) -> list[Listed]:
        """Those after each move of the suite `games` but a game's last."""
        positions = []
        for moves in self.rows("games"):
            fen = EMPTY
            for move in moves[:-1]:
                fen = after(fen, move)
                positions.append(Listed(fen))
        return positions

    def sample(self, count: int, *options: object) -> list[Listed]:
        made = self.json("positions", "--count", -(-count // self.every), *options)
        return [Listed(each["position"]) for each in made]

    def distance_sets(self) -> dict[str, list[Listed]]:
        from_games = dict.fromkeys(self.game_positions())
        sets = {
            "Those of `games` with 5 to 7 marks": [
                each for each in from_games if 5 <= marks(each.fen) <= 7
            ],
            "A sample with 5 to 7 marks": self.sample(
                40, "--min-marks", 5, "--max-marks", 7
            ),
        }
        for name in "early", "opening":
            sets[f"`{name}`"] = [each for each in self.suite(name) if each.distance]
        return sets

    def match(self, rival: Path, games: int, *options: object) -> list[object]:
        """The cells of a row under MATCH_HEADING."""
        engines = "--engine", self.path, "--engine", rival
        sides = "--option1" if rival.name == "baseline" else "--option"
        options = sides, "OwnBook=false", *options
        games = max(2, games // self.every)
        (result,) = self.json(
            "match", *engines, "--games", games, "--no-save", "--quiet", *options
        )
        elo, error = result["elo"], result["elo_error"]
        return [
            *(result[key] for key in ("games", "wins", "draws", "losses")),
            "unbounded" if error is None else f"{elo:+.0f} ± {error:.0f}",
            " and ".join(str(sum(e["forfeits"].values())) for e in result["engines"]),
        ]


MATCH_HEADING = ("Games", "Won", "Drawn", "Lost", "Elo", "Forfeits")
Section = Callable[..., None]


def main(
    about: str | None, sections: Sequence[Section], rival: str | None = None
) -> None:
    """Runs the sections that the command line names, or all.

    With `rival`, which is its help, the first argument is a second program.
    """
    by_name = {section.__name__: section for section in sections}
    parser = argparse.ArgumentParser(
        description=about, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    if rival:
        parser.add_argument("rival", help=rival)
    parser.add_argument("sections", nargs="*", help=f"any of: {', '.join(by_name)}")
    parser.add_argument("--qubic", type=Path, help="default: this checkout's program")
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="do only 1/N of the work"
    )
    options = parser.parse_intermixed_args()
    if unknown := [name for name in options.sections if name not in by_name]:
        parser.error(f"there is no section {unknown[0]!r}")
    if options.every < 1:
        parser.error("--every takes a number from 1")
    paths = [options.qubic or built(ROOT)]
    if rival:
        paths.append(program_or_commit(options.rival))
    programs = [Qubic(path.resolve(), options.every) for path in paths]
    print(*(run(each.path, "--version") for each in programs), sep="")
    for name in options.sections or by_name:
        print(f"## {name}\n", flush=True)
        by_name[name](*programs)


def program_or_commit(name: str) -> Path:
    if Path(name).is_file():
        return Path(name)
    commit = run("git", "rev-parse", "--verify", f"{name}^{{commit}}").strip()
    return built(unpack(commit, ROOT / "build/commits" / commit))
