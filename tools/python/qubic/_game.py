"""A game as a value that never changes, so that boards and threads can share it."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from functools import reduce
from typing import TypeVar

from . import _core

ALL_CELLS = 2**64 - 1

_Item = TypeVar("_Item")
_MARKS = struct.Struct("=3Q")


class Game:
    """The cells of the mover, the opponent and the legal moves are sets of bits.

    `x_moves` is ALL_CELLS or 0, as the last plane is.
    """

    __slots__ = ("legal", "moves", "other", "own", "x_moves")

    def __init__(
        self,
        own: int,
        other: int,
        x_moves: int,
        moves: tuple[int, ...] = (),
        legal: int | None = None,
    ) -> None:
        self.own, self.other, self.x_moves, self.moves = own, other, x_moves, moves
        self.legal = _core.legal_moves(own, other) if legal is None else legal

    @staticmethod
    def from_numbers(numbers: str) -> Game:
        """As the library writes it."""
        own, other, x_moves, *moves = map(int, numbers.split())
        return reduce(Game.after, moves, Game(own, other, x_moves))

    def marks(self) -> bytes:
        """The position, as the library takes it."""
        return _MARKS.pack(self.own, self.other, self.x_moves)

    def after(self, cell: int) -> Game:
        bit = 1 << cell
        if not self.legal & bit:
            _core.game_file(self.marks(), bytes([cell]), 1)  # It raises the reason.
        return Game(
            self.other, self.own | bit, self.x_moves ^ ALL_CELLS, (*self.moves, cell)
        )

    def before(self) -> Game:
        if not self.moves:
            raise IndexError("there is no move to take back")
        own = self.other ^ (1 << self.moves[-1])
        empty = ALL_CELLS ^ own ^ self.own
        return Game(own, self.own, self.x_moves ^ ALL_CELLS, self.moves[:-1], empty)

    def start(self) -> Game:
        game = self
        while game.moves:
            game = game.before()
        return game

    def transformed(self, symmetry: int) -> Game:
        images = _core.SYMMETRIES[symmetry]
        own, other = _core.image(symmetry, self.own), _core.image(symmetry, self.other)
        return Game(own, other, self.x_moves, tuple([images[n] for n in self.moves]))


def _by_byte(items: Sequence[_Item]) -> list[list[tuple[_Item, ...]]]:
    """For each byte of a set of cells, and each of its values, those cells' items."""
    tables: list[list[tuple[_Item, ...]]] = [[()] for _ in range(8)]
    for cell, item in enumerate(items):
        tables[cell // 8] += [(*earlier, item) for earlier in tables[cell // 8]]
    return tables


NAMES, NUMBERS = _by_byte(_core.CELLS), _by_byte(range(len(_core.CELLS)))


def listed(cells: int, tables: list[list[tuple[_Item, ...]]]) -> list[_Item]:
    """The NAMES or the NUMBERS of a set of cells. A loop would take far longer."""
    a, b, c, d, e, f, g, h = cells.to_bytes(8, "little")
    s, t, u, v, w, x, y, z = tables
    return [*s[a], *t[b], *u[c], *v[d], *w[e], *x[f], *y[g], *z[h]]
