"""Many games, stepped together."""

from __future__ import annotations

import copy
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments, _core, _planes
from ._game import ALL_CELLS
from .board import Board
from .cells import CELLS, SYMMETRIES


@cache
def fair_openings() -> NDArray[np.uint8]:
    """A row of three moves for each image of each opening that is a proven draw."""
    lines = _core.fair_openings().splitlines()
    moves = np.array([list(map(int, line.split())) for line in lines])
    return np.array(SYMMETRIES, np.uint8)[:, moves].reshape(-1, moves.shape[1])


class Games:
    """`count` games. A game that ends starts again at once.

    They start from the empty board, or with `fair` from openings that are drawn with
    best play. Those are chosen at random, and `seed` makes the choice repeat.
    """

    _fair = False
    _chance: np.random.Generator | None = None

    def __init__(self, count: int, fair: bool = False, seed: int | None = None) -> None:
        count = _arguments.whole("count", count, 0, 2**31)
        self._marks: NDArray[np.uint64] = np.zeros((count, 3), np.uint64)
        self._marks[:, 2] = ALL_CELLS
        self._moves: NDArray[np.uint8] = np.zeros((count, len(CELLS)), np.uint8)
        self._fair = bool(fair)
        if seed is not None:
            self._chance = np.random.default_rng(_arguments.seed(seed))
        self._open(np.ones(count, np.bool_))

    def _open(self, new: NDArray[np.bool_]) -> None:
        if not self._fair or not new.any():
            return
        # A generator that was kept would repeat itself in every copy.
        chance = self._chance or np.random.default_rng()
        moves = chance.choice(fair_openings(), np.count_nonzero(new))
        first, second, third = np.uint64(1) << moves.T.astype(np.uint64)
        self._marks[new] = np.stack([second, first | third, np.zeros_like(first)], 1)
        self._moves[new, : moves.shape[1]] = moves

    def __setstate__(self, state: dict[str, Any]) -> None:
        """The library writes into the arrays, and a pickle may only have lent them."""
        vars(self).update(state)
        self._marks = np.array(self._marks, np.uint64, order="C")
        self._moves = np.array(self._moves, np.uint8, order="C")

    def __len__(self) -> int:
        return len(self._marks)

    def __copy__(self) -> Games:
        return copy.deepcopy(self)

    def legal_mask(self) -> NDArray[np.bool_]:
        """Board.legal_mask() of each game, with the shape (N, 64)."""
        empty: NDArray[Any] = ~(self._marks[:, 0] | self._marks[:, 1])
        return _planes.bits(empty).reshape(-1, len(CELLS))

    def planes(self, dtype: DTypeLike = np.float32) -> NDArray[Any]:
        """Board.planes() of each game, with the shape (N, 3, 4, 4, 4)."""
        return _planes.from_marks(self._marks, dtype)

    def step(self, cells: ArrayLike) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        """Makes a move in each game, given as the number of its cell.

        Returns the rewards, 1 if that move won and else 0, and which games it ended.
        An illegal move raises ValueError, and no game changes.
        """
        numbers = np.asarray(cells)
        if numbers.shape != (len(self),):
            raise ValueError(
                f"cells must have the shape ({len(self)},), not {numbers.shape}"
            )
        if numbers.dtype.kind not in "iu" and numbers.size > 0:
            raise TypeError(f"cells must be whole numbers, not {numbers.dtype.name}")
        rewards, done = np.empty(len(self), np.float32), np.empty(len(self), np.bool_)
        numbers = np.require(numbers, np.int64, ["C", "A"])
        _core.step(len(self), self._marks, self._moves, numbers, rewards, done)
        self._open(done)
        return rewards, done

    def board(self, index: int) -> Board:
        """One of the games as it stands, with its moves."""
        own, other, _ = self._marks[index].tolist()
        return Board(moves=self._moves[index, : (own | other).bit_count()].tolist())
