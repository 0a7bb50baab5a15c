"""Positions as planes: the mover's marks, the opponent's, and whether X moves."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core

SHAPE = (3, 4, 4, 4)

_ALL_CELLS = 2**64 - 1


def from_games(games: Sequence[_core.Game], dtype: DTypeLike) -> NDArray[Any]:
    marks = (game.marks() for game in games)
    words = [(own, other, _ALL_CELLS * x_moves) for own, other, x_moves in marks]
    bits = np.unpackbits(np.array(words, "<u8").view(np.uint8), bitorder="little")
    return bits.reshape(-1, *SHAPE).astype(dtype)


def to_game(planes: ArrayLike) -> _core.Game:
    array = np.asarray(planes)
    if array.shape != SHAPE:
        raise ValueError(f"planes must have the shape {SHAPE}, not {array.shape}")
    if array.dtype.kind not in "biuf" or (array != (array != 0)).any():
        raise ValueError("planes must hold only the numbers 0 and 1")
    words = np.packbits(array != 0, bitorder="little").view("<u8")
    own, other, x_moves = words.tolist()
    if x_moves not in (0, _ALL_CELLS):
        raise ValueError("the last plane must be all 1 if X moves, and all 0 if O does")
    return _core.Game(own, other, x_moves != 0)
