#!/usr/bin/env python3
"""Compares this checkout with a commit, which it builds, in one sitting.

The two take turns on each set of positions, with one thread and no book, except in
`defaults`. It fails if their answers differ.
Example: bench/compare.py HEAD~1 values --every 4
"""

from statistics import geometric_mean

import harness
from harness import VALUE_SUITES, Listed, Qubic, require, table, total

HEADING = (
    "Set",
    "Settled before",
    "Settled now",
    "Time before",
    "Time now",
    "Times as fast",
    "As a geometric mean",
    "Nodes now, as a multiple",
)


def row(
    new: Qubic, old: Qubic, name: str, positions: list[Listed], *options: object
) -> tuple[object, ...]:
    """The times are those of the positions that both settle."""

    def settled(answer: harness.Answer) -> bool:
        if "--distance" in options:
            return harness.is_exact(answer)
        return bool(answer["value"] != "unknown")

    before, now = (each.solve(positions, "--no-book", *options) for each in (old, new))
    counts = sum(map(settled, before)), sum(map(settled, now))
    pairs = [pair for pair in zip(before, now, strict=True) if all(map(settled, pair))]
    if not pairs:
        return name, *counts
    for a, b in pairs:
        same = all(a.get(key) == b.get(key) for key in ("value", "distance"))
        require(same, f"the answers differ: {a['position']}")
    time_before, time_now = map(total, zip(*pairs, strict=True))
    return (
        name,
        *counts,
        time_before,
        time_now,
        time_before / time_now,
        geometric_mean(a["seconds"] / b["seconds"] for a, b in pairs),
        sum(b["nodes"] for _, b in pairs) / max(1, sum(a["nodes"] for a, _ in pairs)),
    )


def values(new: Qubic, old: Qubic) -> None:
    names = *VALUE_SUITES, "hard"
    table(HEADING, (row(new, old, f"`{name}`", new.suite(name)) for name in names))


def distances(new: Qubic, old: Qubic) -> None:
    sets = new.distance_sets().items()
    table(HEADING, (row(new, old, *each, "--distance", "--time", 10) for each in sets))


def defaults(new: Qubic, old: Qubic) -> None:
    """Whole commands with no options, so with the book and whatever cores they use."""
    hard = new.suite("hard")
    # The book knows the first moves, and would leave nothing to measure.
    unknown = [each for each in hard if harness.marks(each.fen) > 4]

    def times(*words: object, text: str = "") -> list[float]:
        return [harness.seconds_of(q.path, *words, text=text) for q in (old, new)]

    def line(name: str, pairs: list[list[float]]) -> tuple[object, ...]:
        before, now = (float(sum(each)) for each in zip(*pairs, strict=True))
        return name, before, now, before / now, geometric_mean(a / b for a, b in pairs)

    singly = [times("solve", "--fen", each.fen) for each in unknown]
    together = [times("solve", text=harness.lines_of(unknown))]
    table(
        ("Work", *HEADING[3:7]),
        [line("Each of `hard` alone", singly), line("`hard` as a list", together)],
    )


def match(new: Qubic, old: Qubic) -> None:
    limits = "--movetime", 20, "--concurrency", 2
    table(harness.MATCH_HEADING, [new.match(old.path, 400, *limits)])


if __name__ == "__main__":
    sections = values, distances, defaults, match
    harness.main(__doc__, sections, "a commit, or a built program")
