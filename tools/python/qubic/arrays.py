"""Many positions at once, as NumPy arrays."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _arguments, _core, _planes
from ._lists import Positions, marks_of
from ._waiting import interruptibly
from .cells import CELLS

# The bounds on a value, a distance and a move: see Label in binding/searches.cc.
_NOTHING_KNOWN = (-1, 1, -1, -1)


@dataclass(frozen=True, eq=False)
class Labels:
    """A row for each position, and in the arrays about moves a column for each cell.

    A value is the mover's: 1, 0 or -1 for a win, a draw or a loss. Whatever is not
    proven, or does not exist, is NaN.
    """

    value: NDArray[np.float32]
    #: The number of a cell that keeps the value, or -1.
    move: NDArray[np.int8]
    distance: NDArray[np.float32]
    legal: NDArray[np.bool_]
    move_values: NDArray[np.float32]
    #: The proven bounds on move_values, which say more where it is NaN.
    move_at_least: NDArray[np.int8]
    move_at_most: NDArray[np.int8]
    move_distances: NDArray[np.float32]

    def __len__(self) -> int:
        return len(self.value)


def planes(positions: Positions, dtype: DTypeLike = np.float32) -> NDArray[Any]:
    """Board.planes() of each position, with the shape (N, 3, 4, 4, 4)."""
    return _planes.from_marks(marks_of(positions), dtype)


def label(
    positions: Positions,
    time: float | None = None,
    *,
    nodes: int | None = None,
    distance: bool = False,
    threads: _arguments.Threads = "auto",
    hash_mb: int = 256,
    book: bool = True,
) -> Labels:
    """Solves every move of each position, as `qubic solve --moves` does.

    The limits are for each position, and `hash_mb` is for each thread. After Ctrl-C,
    the KeyboardInterrupt has an attribute `labels` with the positions that were
    reached, from the first on.
    """
    limit = _core.Limit(*_arguments.limit(time, nodes))
    workers, hash_mb, book = _arguments.solver_options(threads, hash_mb, book)
    marks = marks_of(positions)
    table = np.empty((len(marks), len(CELLS) + 1, len(_NOTHING_KNOWN)), np.int8)
    table[:] = _NOTHING_KNOWN
    options = bool(distance), min(workers, len(marks)), hash_mb, book
    try:
        interruptibly(_core.label, limit, len(marks), marks, table, *options)
    except KeyboardInterrupt as interrupt:
        reached = (table != _NOTHING_KNOWN).any(axis=(1, 2))
        vars(interrupt)["labels"] = _labels(table[reached])
        raise
    return _labels(table)


def _labels(table: NDArray[np.int8]) -> Labels:
    at_least, at_most, distance, move = np.moveaxis(table, -1, 0)
    unproven = np.float32("nan")
    values = np.where(at_least == at_most, at_least, unproven).astype(np.float32)
    distances = np.where(distance >= 0, distance, unproven).astype(np.float32)
    return Labels(
        value=values[:, -1].copy(),
        move=move[:, -1].copy(),
        distance=distances[:, -1].copy(),
        legal=move[:, :-1] >= 0,
        move_values=values[:, :-1].copy(),
        move_at_least=at_least[:, :-1].copy(),
        move_at_most=at_most[:, :-1].copy(),
        move_distances=distances[:, :-1].copy(),
    )
