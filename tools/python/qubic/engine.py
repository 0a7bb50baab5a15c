"""The playing search, at any skill level."""

from __future__ import annotations

from typing import NamedTuple

from . import _arguments, _core
from .board import Board, game_of
from .cells import CELLS
from .solver import Value

_USUAL_SECONDS = 0.1


class Variation(NamedTuple):
    """One of the mover's moves, as the engine sees it."""

    move: str
    #: Proven, or else "unknown".
    value: Value
    #: An estimate within 10000 either way; 20000, 0 or -20000 if proven.
    score: int
    #: How play may go on, from this move.
    line: list[str]


class Engine:
    """Plays at a level from 0 to 10. `seed` varies the play of the levels below 10.

    A search ends at the first of its limits, or after 0.1 s if it is given none.
    Calls from several Python threads take turns.
    """

    def __init__(
        self,
        level: int = _core.MAX_LEVEL,
        threads: _arguments.Threads = 1,
        hash_mb: int = 64,
        book: bool = True,
        seed: int = 0,
    ) -> None:
        self._options = (
            _arguments.whole("level", level, 0, _core.MAX_LEVEL),
            _arguments.thread_count(threads),
            _arguments.megabytes(hash_mb),
            bool(book),
            _arguments.whole("seed", seed, 0, 2**64 - 1),
        )
        self._searcher = _core.Searcher(*self._options)

    def play(
        self,
        board: Board,
        time: float | None = None,
        *,
        nodes: int | None = None,
        depth: int | None = None,
    ) -> str:
        """Chooses a move, and leaves the board as it is."""
        best = self.analyze(board, time, nodes=nodes, depth=depth)
        if not best:
            raise ValueError("the game is over, so there is no move")
        return best[0].move

    def analyze(
        self,
        board: Board,
        time: float | None = None,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        count: int = 1,
    ) -> list[Variation]:
        """The `count` best moves, best first. A finished game has none."""
        if time is None and nodes is None and depth is None:
            time = _USUAL_SECONDS
        found = self._searcher.search(
            game_of(board),
            _arguments.limit(time, nodes),
            None if depth is None else _arguments.whole("depth", depth, 1, len(CELLS)),
            _arguments.whole("count", count, 1, len(CELLS)),
        )
        return [Variation(*fields) for fields in found]

    def clear(self) -> None:
        """Forgets what earlier searches learned."""
        self._searcher.clear()

    def __reduce__(self) -> tuple[type[Engine], tuple[int, int, int, bool, int]]:
        """A copy has the same options and empty tables."""
        return type(self), self._options
