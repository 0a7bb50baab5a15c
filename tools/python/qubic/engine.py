"""The playing search, at any skill level."""

from __future__ import annotations

import os
import random
import secrets
from typing import Any, NamedTuple, cast

from . import _arguments, _core
from ._game import Game
from ._waiting import Tool
from .board import Board, game_of
from .cells import CELLS, SYMMETRIES, unmap_cell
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
    """Plays at a level from 0 to 10. Its games differ, or with `seed` repeat.

    A search ends at the first of its limits, or after 0.1 s if it is given none.
    Calls from several Python threads take turns.
    """

    def __init__(
        self,
        level: int = _core.MAX_LEVEL,
        threads: _arguments.Threads = 1,
        hash_mb: int = 64,
        book: bool = True,
        seed: int | None = None,
    ) -> None:
        self._options = (
            _arguments.whole("level", level, 0, _core.MAX_LEVEL),
            *_arguments.solver_options(threads, hash_mb, book),
            None if seed is None else _arguments.seed(seed),
        )
        self._searcher = Tool(_core.new_searcher, *self._options[:-1])
        self._game_seed: int | None = None  # Of the last new_game().
        # With no seed: the process, the last board's taken cells and its game's seed.
        self._chance: tuple[int, int, int] | None = None

    def new_game(self, seed: int | None = None) -> None:
        """Forgets the last game, and varies the play in the next.

        The games that follow depend on `seed` alone, or else on the engine's, if any.
        """
        last = self._options[-1] if self._game_seed is None else self._game_seed
        source = random.Random(last if seed is None else _arguments.seed(seed))
        self.clear()
        self._chance = None
        if seed is not None or last is not None:
            self._game_seed = source.getrandbits(64)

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
        level, *_, seed = self._options
        game, symmetry = game_of(board), 0
        if self._game_seed is not None or seed is None:
            seed = self._seed_of(game)
            # The top level leaves nothing to chance, so it is shown another image of
            # the board, in which it breaks ties differently.
            symmetry = seed % len(SYMMETRIES) if level == _core.MAX_LEVEL else 0
        found = self._searcher.use(
            _core.search,
            _core.Limit(*_arguments.limit(time, nodes)),
            game.transformed(symmetry).marks(),
            0 if depth is None else _arguments.whole("depth", depth, 1, len(CELLS)),
            _arguments.whole("count", count, 1, len(CELLS)),
            seed,
        )
        variations = []
        for value, score, *images in map(str.split, found.splitlines()):
            line = [unmap_cell(symmetry, image) for image in images]
            variations.append(Variation(line[0], cast(Value, value), int(score), line))
        return variations

    def _seed_of(self, game: Game) -> int:
        """One seed serves a whole game, so that the tables stay of use."""
        if self._game_seed is not None:
            return self._game_seed
        taken = game.own | game.other
        process, earlier, seed = self._chance or (None, 0, 0)
        if process != os.getpid() or earlier == taken or earlier & ~taken:
            seed = secrets.randbits(64)  # The module `random` may have been seeded.
        self._chance = os.getpid(), taken, seed
        return seed

    def clear(self) -> None:
        """Forgets what earlier searches learned."""
        self._searcher.use(_core.clear, _core.Limit())

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has the same options and empty tables, and keeps to any seed."""
        state = None if self._game_seed is None else {"_game_seed": self._game_seed}
        return type(self), self._options, state
