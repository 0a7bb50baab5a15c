"""A position and the moves that led to it."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments, _core, _picture, _planes
from .cells import SYMMETRIES, Cell, cell_number, symmetry_number

if TYPE_CHECKING:
    from typing_extensions import Self

_PICKLE_VERSION = 1


class InputWarning(UserWarning):
    """What the command line would warn of, such as an ignored move in a file."""


class Board:
    """A position, with the moves since its start.

    Boards are equal, and hash alike, if they have the same marks and mover. As a
    move changes the hash, put a copy in a set or a dict if you go on playing.
    """

    __slots__ = ("_game",)

    def __init__(
        self,
        fen: str | None = None,
        moves: Iterable[Cell] = (),
        *,
        lenient: bool = False,
    ) -> None:
        """The empty board or one in one-line notation, and then `moves`."""
        if fen is None:
            self._game = _core.Game(0, 0, True)
        else:
            text = _arguments.encoded("fen", fen)
            self._game = _warned(*_core.parse_fen(text, bool(lenient)), strict=False)
        for move in moves.split() if isinstance(moves, str) else moves:
            self.push(move)

    @classmethod
    def from_file(
        cls,
        path: str | os.PathLike[str],
        *,
        lenient: bool = False,
        one_based: bool = False,
        strict: bool = False,
    ) -> Self:
        """Reads a board, a game or one-line notation, as the commands do.

        A bad move in a game is ignored with an InputWarning; with `strict`, any
        warning is a ValueError.
        """
        source = os.fsencode(path)
        with open(path, "rb") as file:
            content = file.read(_core.MAX_FILE_BYTES + 1)
        parsed = _core.parse_file(content, source, bool(lenient), bool(one_based))
        return cls._holding(_warned(*parsed, strict=strict))

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        lenient: bool = False,
        one_based: bool = False,
        strict: bool = False,
    ) -> Self:
        """As from_file, for the content of a file."""
        content = _arguments.encoded("text", text)
        parsed = _core.parse_file(content, b"<text>", bool(lenient), bool(one_based))
        return cls._holding(_warned(*parsed, strict=strict))

    @classmethod
    def from_planes(cls, planes: ArrayLike) -> Self:
        """The inverse of planes()."""
        return cls._holding(_planes.to_game(planes))

    @classmethod
    def _holding(cls, game: _core.Game) -> Self:
        board = cls.__new__(cls)
        board._game = game
        return board

    def push(self, cell: Cell) -> None:
        """Makes a move. An illegal one raises ValueError, and changes nothing."""
        self._game.play(cell_number(cell))

    def pop(self) -> str:
        """Takes back the last move and returns it, or raises IndexError."""
        return self._game.undo()

    def after(self, cell: Cell) -> Self:
        """A copy with one more move."""
        board = self.copy()
        board.push(cell)
        return board

    def copy(self) -> Self:
        return self._holding(self._game.copy())

    def root(self) -> Self:
        """The board before the first of its moves."""
        return self._holding(self._game.start())

    @property
    def moves(self) -> list[str]:
        """The moves so far, in a new list."""
        return self._game.moves()

    @property
    def turn(self) -> Literal["X", "O"]:
        return "X" if self._game.marks()[2] else "O"

    def mark_at(self, cell: Cell) -> Literal["X", "O"] | None:
        own, other, x_moves = self._game.marks()
        bit = 1 << cell_number(cell)
        if not (own | other) & bit:
            return None
        return "X" if bool(own & bit) == x_moves else "O"

    def legal_moves(self) -> list[str]:
        """In ascending order. A finished game has none."""
        return self._game.legal_moves()

    def is_game_over(self) -> bool:
        return self._game.finished()

    def result(self) -> Literal["x_wins", "o_wins", "draw"] | None:
        """None while the game goes on. ValueError if both sides have a line."""
        return self._game.result()

    def wins(self) -> list[str]:
        """Where the mover completes a line."""
        return self._game.wins()

    def blocks(self) -> list[str]:
        """Where the opponent would complete a line."""
        return self._game.blocks()

    def forks(self) -> list[str]:
        """Moves that leave two ways to win, whatever the opponent threatens."""
        return self._game.forks()

    def sequence(self) -> list[str]:
        """Both sides' moves in the mover's shortest forced win by threats, or []."""
        return self._game.sequence()

    def transformed(self, symmetry: int) -> Self:
        """The image of the board and its moves under a symmetry, from 0 to 191."""
        return self._holding(self._game.transformed(symmetry_number(symmetry)))

    def symmetries(self) -> list[Self]:
        """All 192 images, by the number of the symmetry. Some may be equal."""
        return [self.transformed(symmetry) for symmetry in range(len(SYMMETRIES))]

    def canonical(self) -> Self:
        """The one image that all equivalent boards share."""
        return self.transformed(self.canonical_symmetry())

    def canonical_symmetry(self) -> int:
        """A symmetry that takes the board to canonical()."""
        return self._game.canonical_symmetry()

    def fen(self) -> str:
        """The position in one-line notation."""
        return self._game.fen()

    def board_text(self) -> str:
        """The position as a board file."""
        return self._game.board_file()

    def game_text(self) -> str:
        """The start and the moves as a game file."""
        return self._game.game_file()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes game_text() to a file."""
        with open(os.fspath(path), "w", encoding="utf-8") as file:
            file.write(self.game_text())

    def planes(self, dtype: DTypeLike = np.float32) -> NDArray[Any]:
        """0 and 1 by [plane, layer, row, column].

        The planes are the mover's marks, the opponent's, and all 1 if X moves.
        """
        planes: NDArray[Any] = _planes.from_games([self._game], dtype)[0]
        return planes

    def svg(self) -> str:
        """A picture, with the last move and any complete line marked."""
        return _picture.svg(self._game)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        return self.board_text().rstrip()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.fen()!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self._game.marks() == other._game.marks()

    def __hash__(self) -> int:
        # Python's hash of an int takes bit 61 for bit 0; that of text does not.
        return hash(self.fen())

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[int, str, list[str]]:
        game = self._game.copy()
        return _PICKLE_VERSION, game.start().fen(), game.moves()

    def __setstate__(self, state: tuple[int, str, list[str]]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise ValueError(
                f"this board was pickled in version {state[0]!r} of the format, "
                f"and this release reads version {_PICKLE_VERSION}"
            )
        _, fen, moves = state
        game, _warnings = _core.parse_fen(_arguments.encoded("fen", fen), False)
        for move in moves:
            game.play(cell_number(move))
        self._game = game


def game_of(board: Board) -> _core.Game:
    """A copy, which later moves on the board leave alone."""
    if not isinstance(board, Board):
        raise TypeError(f"expected a Board, not {type(board).__name__}")
    return board._game.copy()


def _warned(game: _core.Game, messages: list[str], *, strict: bool) -> _core.Game:
    if strict and messages:
        raise ValueError("\n".join(messages))
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=3)
    return game
