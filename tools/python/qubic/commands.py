"""The commands `positions` and `grade`, as functions."""

import io
import json
import os
import sys
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from queue import Empty, SimpleQueue
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _core
from ._game import Game
from ._lists import Positions, marks_of
from ._waiting import POLL_SECONDS, Tool, interruptibly
from .agent import Agent, move_of, name_of
from .board import Board, InputWarning

# A row for each position: see Slot in binding/grading.cc.
_Slots = NDArray[np.uint64]

_MOST_POSITIONS = 100_000
_MOST_GAMES = 1000
_EXAMS_KEPT = 8


def positions(
    count: int | None = None, seed: int = 1, **options: object
) -> list[Board]:
    """The boards of `qubic positions`, 100 by default.

    Its options are keywords: `min_marks=8` is `--min-marks 8`.
    """
    words: list[object] = []
    for key, value in {"count": count, "seed": seed, **options}.items():
        flag = "--" + key.replace("_", "-")
        if isinstance(value, list | tuple):
            value = ",".join(map(str, value))
        if value is not None and value is not False:
            words += [flag] if value is True else [flag, value]
    joined = b"\0".join(map(_arguments.path_or_word, words))
    lines = interruptibly(_core.positions, _core.Limit(), joined, len(joined))
    return [_board(json.loads(line)) for line in lines.split("\n")[:-1]]


def _board(made: Mapping[str, Any]) -> Board:
    """That of a game has its moves, less those that are there to be ignored."""
    if "moves" not in made:
        return Board(made["position"])
    numbered = enumerate(made["moves"], 1)
    return Board(moves=[move for n, move in numbered if n not in made["ignored"]])


def grade(
    agent: Agent,
    positions: SupportsIndex | Positions = 240,
    games: int = 20,
    seed: int = 1,
    *,
    name: str | None = None,
    out: str | os.PathLike[str] | None = None,
) -> dict[str, Any]:
    """What `qubic grade --json` says of an agent, which may be any function.

    It is called on this thread, with no time limit, and what it raises is passed on.
    `positions` is how many to draw, or your own in any form that `label` takes.
    """
    seed = _arguments.seed(seed)
    options = (
        _arguments.whole("games", games, 0, _MOST_GAMES),
        seed,
        name_of(agent, name),
        None if out is None else _arguments.path_or_word(os.fspath(out)),
    )
    if isinstance(positions, Iterable | os.PathLike | io.IOBase):
        slots, left_out = _own_exam(marks_of(positions).tobytes())
        if left_out and len(slots) == 0:
            raise ValueError(f"none of the positions can be graded: {left_out}")
        if left_out:
            message = f"only {len(slots)} positions are graded; left out: {left_out}"
            warnings.warn(message, InputWarning, stacklevel=2)
        return _report(agent, slots, options)
    count = _arguments.whole("positions", positions, 0, _MOST_POSITIONS)
    kept = _drawn_exam(count, seed)
    slots = kept[0] if kept else _empty_slots(count)
    report = _report(agent, slots, options)
    kept[:] = [slots]
    return report


def _empty_slots(count: int) -> _Slots:
    return np.zeros((count, _core.SLOT_BYTES // 8), np.uint64)


@lru_cache(_EXAMS_KEPT)
def _drawn_exam(count: int, seed: int) -> list[_Slots]:
    """Empty until a grade has filled it, which asks the agent as it draws."""
    return []


@lru_cache(_EXAMS_KEPT)
def _own_exam(marks: bytes) -> tuple[_Slots, str]:
    """The positions that can be graded, and words on the others."""
    rows = np.frombuffer(marks, np.uint64).reshape(-1, 3)
    slots, solver = _empty_slots(len(rows)), Tool(_core.new_solver, 1, 64, True)
    faults = [
        solver.use(_core.own_problem, _core.Limit(), row.tobytes(), slot)
        for row, slot in zip(rows, slots, strict=True)
    ]
    counts = Counter(filter(None, faults))
    left_out = ", ".join(f"{count} {fault}" for fault, count in counts.items())
    return slots[[n for n, fault in enumerate(faults) if not fault]], left_out


def _report(agent: Agent, slots: _Slots, options: tuple[object, ...]) -> dict[str, Any]:
    """The library works on another thread, since no exception can pass through it."""
    limit = _core.Limit()
    games: SimpleQueue[bytes] = SimpleQueue()
    moves: SimpleQueue[int] = SimpleQueue()

    def ask(game: bytes, move: Any) -> None:
        games.put(game)
        while not limit.stop:
            with suppress(Empty):
                move[0] = moves.get(timeout=POLL_SECONDS)
                return

    def answer() -> None:
        try:
            game = games.get(timeout=POLL_SECONDS)
        except Empty:
            return
        moves.put(move_of(agent, Game.from_numbers(game.decode())))

    arguments = _core.AskAgent(ask), slots, len(slots), *options
    reply = interruptibly(_core.grade, limit, *arguments, meanwhile=answer)
    line, _, said = reply.partition("\n")
    print(said, end="", file=sys.stderr)
    report: dict[str, Any] = json.loads(line)
    return report
