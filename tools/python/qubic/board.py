"""A position and the moves that led to it."""

from __future__ import annotations

import ctypes
import os
import random
import warnings
from collections.abc import Iterable, Mapping
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Any, Literal, cast

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _arguments, _core, _planes, _saving
from ._game import ALL_CELLS, NAMES, NUMBERS, Game, listed
from ._waiting import interruptibly
from .cells import CELLS, SYMMETRIES, Cell, cell_number, symmetry_number

if TYPE_CHECKING:
    from typing_extensions import Self

Result = Literal["x_wins", "o_wins", "draw"]

_EMPTY = Game(0, 0, ALL_CELLS)
# In the order of StarQuery in tools/cli/figure.h.
_QUERIES = {"win": 0, "block": 1, "force": 2, "fork": 2}
_VALUES = ("loss", "draw", "win", "unknown")
# Ctrl-C is noticed between such batches.
_ROLLOUTS_AT_A_TIME = 2**16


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
        self._game = _EMPTY if fen is None else _warned(_parse_fen(fen, lenient))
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
        parsed = _core.parse_file(content, len(content), source, lenient, one_based)
        return cls._holding(_warned(parsed, strict=strict))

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
        parsed = _core.parse_file(content, len(content), b"<text>", lenient, one_based)
        return cls._holding(_warned(parsed, strict=strict))

    @classmethod
    def from_planes(cls, planes: ArrayLike) -> Self:
        """The inverse of planes()."""
        return cls._holding(_planes.to_game(planes))

    @classmethod
    def _holding(cls, game: Game) -> Self:
        board = cls.__new__(cls)
        board._game = game
        return board

    def _with(self, game: Game) -> Self:
        board = self._holding(game)
        if type(self) is not Board:
            board._restore(self._attributes())
        return board

    def _attributes(self) -> dict[str, object]:
        """Those that a subclass has added."""
        slots = {
            name: getattr(self, name)
            for cls in type(self).__mro__
            for name, member in vars(cls).items()
            if isinstance(member, MemberDescriptorType)
            and cls is not Board
            and hasattr(self, name)
        }
        return {**getattr(self, "__dict__", {}), **slots}

    def _restore(self, attributes: dict[str, object]) -> None:
        for name, value in attributes.items():
            object.__setattr__(self, name, value)

    def push(self, cell: Cell) -> None:
        """Makes a move. An illegal one raises ValueError, and changes nothing."""
        self._game = self._game.after(cell_number(cell))

    def pop(self) -> str:
        """Takes back the last move and returns it, or raises IndexError."""
        game = self._game
        self._game = game.before()
        return CELLS[game.moves[-1]]

    def after(self, cell: Cell) -> Self:
        """A copy with one more move."""
        board = self.copy()
        board.push(cell)
        return board

    def copy(self) -> Self:
        """It shares any attributes of a subclass, as copy.copy() does."""
        return self._with(self._game)

    def root(self) -> Self:
        """The board before the first of its moves."""
        return self._with(self._game.start())

    @property
    def moves(self) -> list[str]:
        """The moves so far, in a new list."""
        return [CELLS[move] for move in self._game.moves]

    @property
    def turn(self) -> Literal["X", "O"]:
        return "X" if self._game.x_moves else "O"

    def mark_at(self, cell: Cell) -> Literal["X", "O"] | None:
        game = self._game
        bit = 1 << cell_number(cell)
        if not (game.own | game.other) & bit:
            return None
        return "O" if (game.own ^ game.x_moves) & bit else "X"

    def legal_moves(self) -> list[str]:
        """In ascending order. A finished game has none."""
        return listed(self._game.legal, NAMES)

    def legal_cells(self) -> list[int]:
        """The legal moves as numbers."""
        return listed(self._game.legal, NUMBERS)

    def legal_mask(self) -> NDArray[np.bool_]:
        """Whether each cell is a legal move, with the shape (64,)."""
        return _planes.bits(np.array([self._game.legal], np.uint64))

    def is_game_over(self) -> bool:
        return not self._game.legal

    def result(self) -> Result | None:
        """None while the game goes on. ValueError if both sides have a line."""
        game = self._game
        return None if game.legal else cast(Result, _core.result(game.marks()))

    def rollouts(self, count: int, seed: int | None = None) -> tuple[int, int, int]:
        """X's wins, the draws and O's wins in uniformly random games from here.

        Without a seed, one is drawn from the module `random`.
        """
        count = _arguments.whole("count", count, 0, 10**18)
        state = random.getrandbits(64) if seed is None else _arguments.seed(seed)
        game = self._game
        if result := Board._holding(game).result():
            x, o = count * (result == "x_wins"), count * (result == "o_wins")
            return x, count - x - o, o
        tally = (ctypes.c_uint64 * 3)()
        for left in range(count, 0, -_ROLLOUTS_AT_A_TIME):
            batch = min(left, _ROLLOUTS_AT_A_TIME)
            state = _core.rollouts(game.marks(), batch, state, tally)
        wins, draws, losses = tally
        return (wins, draws, losses) if game.x_moves else (losses, draws, wins)

    def wins(self) -> list[str]:
        """Where the mover completes a line."""
        return listed(_core.wins(self._game.marks()), NAMES)

    def blocks(self) -> list[str]:
        """Where the opponent would complete a line."""
        return listed(_core.blocks(self._game.marks()), NAMES)

    def forks(self) -> list[str]:
        """Moves that leave two ways to win, whatever the opponent threatens."""
        return listed(_core.forks(self._game.marks()), NAMES)

    def sequence(self) -> list[str]:
        """Both sides' moves in the mover's shortest forced win by threats, or []."""
        marks = self._game.marks()
        # Nearly all take less time than starting a thread would.
        found = _core.sequence(_core.Limit(time=0.002), marks)
        if found == "?":
            found = interruptibly(_core.sequence, _core.Limit(), marks)
        return found.split()

    def transformed(self, symmetry: int) -> Self:
        """The image of the board and its moves under a symmetry, from 0 to 191."""
        return self._with(self._game.transformed(symmetry_number(symmetry)))

    def symmetries(self) -> list[Self]:
        """All 192 images, by the number of the symmetry. Some may be equal."""
        return [self.transformed(symmetry) for symmetry in range(len(SYMMETRIES))]

    def canonical(self) -> Self:
        """The one image that all equivalent boards share."""
        return self.transformed(self.canonical_symmetry())

    def canonical_symmetry(self) -> int:
        """A symmetry that takes the board to canonical()."""
        return _core.canonical_symmetry(self._game.marks())

    def fen(self) -> str:
        """The position in one-line notation."""
        return _core.fen(self._game.marks())

    def board_text(self) -> str:
        """The position as a board file."""
        return _core.board_file(self._game.marks())

    def game_text(self) -> str:
        """The start and the moves as a game file."""
        game = self._game
        return _core.game_file(game.start().marks(), bytes(game.moves), len(game.moves))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes game_text() to a file. If that fails, the file is as it was."""
        _saving.save(path, self.game_text().encode())

    def planes(self, dtype: DTypeLike = np.float32) -> NDArray[Any]:
        """0 and 1 by [plane, layer, row, column].

        The planes are the mover's marks, the opponent's, and all 1 if X moves.
        """
        marks = np.frombuffer(self._game.marks(), np.uint64)
        planes: NDArray[Any] = _planes.from_marks(marks, dtype)[0]
        return planes

    def svg(
        self,
        *,
        stars: str | Iterable[Cell] = (),
        line: Iterable[Cell] = (),
        values: Mapping[Any, str | tuple[str, int | None]] | None = None,
        numbered: bool = False,
    ) -> str:
        """A figure as the commands draw it; by default, with the last move marked.

        `stars` is "win", "block" or "force", or any empty cells. `line` is moves from
        here, and `values` is from Solver.move_values or move_distances. Give at most
        one of those. `numbered` numbers the moves so far.
        """
        game = self._game
        end = played(game, line)
        query = -1
        if isinstance(stars, str):
            if stars not in _QUERIES:
                raise ValueError(
                    f"stars must be win, block, force or a list of cells, not {stars!r}"
                )
            query, stars = _QUERIES[stars], ()
        starred = {1 << _playable(game, cell) for cell in stars}
        labels = b"".join(_label(game, *item) for item in (values or {}).items())
        imagined = end is not game
        given = (query >= 0 or bool(starred)) + imagined + bool(labels)
        if given > 1:
            raise ValueError("give only one of stars, line and values")
        start = game.start() if numbered else game
        moves = bytes(end.moves[len(start.moves) :])
        last = 1 << game.moves[-1] if game.moves and not (given or numbered) else 0
        figure = imagined, last, query, sum(starred), labels, len(labels)
        return _core.svg(start.marks(), moves, len(moves), *figure)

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
        return hash(self._game.marks())

    def __copy__(self) -> Self:
        return self.copy()

    def __getstate__(self) -> tuple[Any, ...]:
        """Version 2 adds the attributes of a subclass."""
        game = self._game
        fields = _core.fen(game.start().marks()), [CELLS[move] for move in game.moves]
        attributes = self._attributes()
        return (2, *fields, attributes) if attributes else (1, *fields)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] not in (1, 2):
            raise ValueError(
                f"this board was pickled in version {state[0]!r} of the format, "
                "and this release reads versions 1 and 2"
            )
        _, fen, moves, attributes = state if state[0] == 2 else (*state, {})
        start = Game.from_numbers(_parse_fen(fen, False).partition("\n")[0])
        self._game = played(start, moves)
        self._restore(attributes)


def game_of(board: Board) -> Game:
    """What it holds now, for a search. ValueError if both sides have a line."""
    if not isinstance(board, Board):
        raise TypeError(f"expected a Board, not {type(board).__name__}")
    game = board._game
    if not game.legal:
        _core.result(game.marks())  # It raises the reason.
    return game


def played(game: Game, moves: Iterable[Cell]) -> Game:
    for move in moves.split() if isinstance(moves, str) else moves:
        game = game.after(cell_number(move))
    return game


def _playable(game: Game, cell: Cell) -> int:
    """Its number, or the ValueError of an illegal move."""
    return game.after(cell_number(cell)).moves[-1]


def _label(game: Game, cell: Cell, known: str | tuple[str, int | None]) -> bytes:
    value, distance = known if isinstance(known, tuple | list) else (known, None)
    if value not in _VALUES:
        raise ValueError(f"a value must be one of {', '.join(_VALUES)}, not {value!r}")
    moves = 0 if distance is None else _arguments.whole("a distance", distance, 1, 32)
    return bytes((_playable(game, cell), _VALUES.index(value), moves))


def _parse_fen(fen: str, lenient: bool) -> str:
    text = _arguments.encoded("fen", fen)
    return _core.parse_fen(text, len(text), lenient)


def _warned(parsed: str, *, strict: bool = False) -> Game:
    numbers, *messages = parsed.split("\n")
    if strict and messages:
        raise ValueError("\n".join(messages))
    for message in messages:
        warnings.warn(message, InputWarning, stacklevel=3)
    return Game.from_numbers(numbers)
