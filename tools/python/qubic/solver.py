"""Exact values and distances."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from . import _arguments, _core
from .board import Board, game_of

Value = Literal["win", "draw", "loss", "unknown"]


class _Proof(NamedTuple):
    value: Value
    at_least: Value
    at_most: Value
    move: str | None
    nodes: int
    distance_at_least: int
    within: int | None


class Solution:
    """What Solver.solve proved, for the mover.

    The first use of distance, distance_at_least or within measures a win or a loss,
    under the limits of that call again. This can take far longer than the value did.
    """

    def __init__(self, proof: _Proof, measure: Callable[[], _Proof] | None) -> None:
        self._proof = proof
        self._measure = measure if self._decisive else None

    @property
    def value(self) -> Value:
        """It is "unknown" if a limit came first."""
        return self._proof.value

    @property
    def at_least(self) -> Value:
        """The proven lower bound on the value."""
        return self._proof.at_least

    @property
    def at_most(self) -> Value:
        """The proven upper bound on the value."""
        return self._proof.at_most

    @property
    def move(self) -> str | None:
        """A move that keeps the value; None if that is unknown or the game is over.

        Once the distance is known, it is the fastest win or the longest resistance.
        """
        return self._proof.move

    @property
    def nodes(self) -> int:
        """The work so far."""
        return self._proof.nodes

    @property
    def distance(self) -> int | None:
        """The moves that the mover still makes in a win or a loss, if proven."""
        return self.within if self.within == self.distance_at_least else None

    @property
    def distance_at_least(self) -> int | None:
        """The proven lower bound on the distance of a win or a loss."""
        return self._measured().distance_at_least if self._decisive else None

    @property
    def within(self) -> int | None:
        """The proven upper bound on the distance, if there is one."""
        return self._measured().within

    @property
    def _decisive(self) -> bool:
        return self.value in ("win", "loss")

    def _measured(self) -> _Proof:
        if measure := self._measure:
            proof = measure()
            # If the table has lost the value, the limit may not find it again.
            if proof.value == self.value:
                self._proof = proof._replace(nodes=self.nodes + proof.nodes)
            self._measure = None
        return self._proof

    def __repr__(self) -> str:
        distance = "" if self._measure else f", distance={self.distance}"
        return f"Solution(value={self.value!r}, move={self.move!r}{distance})"


class Solver:
    """The exact solver. What it learns stays in its table for later calls.

    `time` is in seconds. Calls from several Python threads take turns.
    """

    def __init__(
        self, threads: _arguments.Threads = 1, hash_mb: int = 256, book: bool = True
    ) -> None:
        self._options = (
            _arguments.thread_count(threads),
            _arguments.megabytes(hash_mb),
            bool(book),
        )
        self._solver = _core.Solver(*self._options)

    def solve(
        self,
        board: Board,
        time: float | None = None,
        *,
        nodes: int | None = None,
        distance: bool = False,
    ) -> Solution:
        """The value of a position. `distance` measures it now, and not on demand."""
        snapshot = Board._holding(game_of(board))
        prove = partial(self._prove, snapshot, _arguments.limit(time, nodes))
        if distance:
            return Solution(prove(True), None)
        return Solution(prove(False), partial(prove, True))

    def move_values(
        self, board: Board, time: float | None = None, *, nodes: int | None = None
    ) -> dict[str, Value]:
        """The value of each legal move, for the player who makes it."""
        limit = _arguments.limit(time, nodes)
        moves = self._solver.solve_moves(game_of(board), limit, False)
        return {move: value for move, value, _ in moves}

    def move_distances(
        self, board: Board, time: float | None = None, *, nodes: int | None = None
    ) -> dict[str, tuple[Value, int | None]]:
        """The value of each legal move and its exact distance, which counts it."""
        limit = _arguments.limit(time, nodes)
        moves = self._solver.solve_moves(game_of(board), limit, True)
        return {move: (value, distance) for move, value, distance in moves}

    def clear(self) -> None:
        """Empties the table."""
        self._solver.clear()

    def _prove(self, board: Board, limit: _arguments.Limit, distance: bool) -> _Proof:
        return _Proof(*self._solver.solve(game_of(board), limit, distance))

    def __reduce__(self) -> tuple[type[Solver], tuple[int, int, bool]]:
        """A copy has the same options and an empty table."""
        return type(self), self._options
