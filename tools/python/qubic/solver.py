"""Exact values and distances."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, cast

from . import _arguments, _core
from ._waiting import Tool
from .board import Board, game_of, played
from .cells import CELLS, cell_number

Value = Literal["win", "draw", "loss", "unknown"]


class _Proof(NamedTuple):
    value: Value
    at_least: Value
    at_most: Value
    move: str | None
    nodes: int
    distance_at_least: int
    within: int | None


class _Question(NamedTuple):
    """All that it takes to go on with a solution, in any process."""

    board: Board
    limit: _arguments.Limit
    solver_options: tuple[int, int, bool]


class Solution:
    """What Solver.solve proved, for the mover.

    The first use of distance, distance_at_least, within or line measures a win or a
    loss, under the limits of that call again. This can take far longer than the value
    did. A copy does it with a solver that it makes for the purpose.
    """

    _line: list[str] | None = None
    _solver: weakref.ref[Solver] | None = None
    _kept: Solver | None = None  # Until the distance is measured, with its table.

    def __init__(
        self, proof: _Proof, question: _Question, measured: bool, solver: Solver
    ) -> None:
        self._proof = proof
        # A measured solution from a pickle of release 1.1 has none.
        self._question: _Question | None = question
        self._pending = self._decisive and not measured
        self._solver = weakref.ref(solver)
        self._kept = solver if self._pending else None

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
    def line(self) -> list[str]:
        """Both sides' best play to the end of a won or lost game, from `move` on.

        It is empty for a draw, or if a limit came first.
        """
        if self._line is None and self._decisive and self._question:
            board, limit, _ = self._question
            solver = self._some_solver(self._question)
            self._measured(solver)
            line = []
            if self.distance and self.move:
                known = self.value == "win", cell_number(self.move), self.distance
                line = solver._ask(_core.best_line, board, limit, *known).split()
            self._line = [] if played(game_of(board), line).legal else line
        return list(self._line or [])

    @property
    def _decisive(self) -> bool:
        return self.value in ("win", "loss")

    def _some_solver(self, question: _Question) -> Solver:
        return (self._solver and self._solver()) or Solver(*question.solver_options)

    def _measured(self, solver: Solver | None = None) -> _Proof:
        if self._pending and self._question:
            board, limit, _ = self._question
            solver = solver or self._some_solver(self._question)
            proof = solver._prove(board, limit, True)
            # If the table has lost the value, the limit may not find it again.
            if proof.value == self.value:
                self._proof = proof._replace(nodes=self.nodes + proof.nodes)
            self._pending, self._kept = False, None
        return self._proof

    def __repr__(self) -> str:
        distance = "" if self._pending else f", distance={self.distance}"
        return f"Solution(value={self.value!r}, move={self.move!r}{distance})"

    def __getstate__(self) -> tuple[Any, ...]:
        return 2, self._proof, self._question, self._pending, self._line

    def __setstate__(self, state: tuple[Any, ...] | dict[str, Any]) -> None:
        if isinstance(state, dict):  # Version 1 held a call of Solver._prove.
            question = None
            if measure := state["_measure"]:
                board, limit, _ = measure.args
                question = _Question(board, limit, measure.func.__self__._options)
            state = 2, state["_proof"], question, question is not None, None
        if state[0] != 2:
            raise ValueError(
                f"this solution was pickled in version {state[0]!r} of the format, "
                "and this release reads versions 1 and 2"
            )
        _, self._proof, self._question, self._pending, self._line = state


class Solver:
    """The exact solver. What it learns stays in its table for later calls.

    `time` is in seconds. Calls from several Python threads take turns.
    """

    def __init__(
        self, threads: _arguments.Threads = 1, hash_mb: int = 256, book: bool = True
    ) -> None:
        self._options = _arguments.solver_options(threads, hash_mb, book)
        self._solver = Tool(_core.new_solver, *self._options)

    def solve(
        self,
        board: Board,
        time: float | None = None,
        *,
        nodes: int | None = None,
        distance: bool = False,
    ) -> Solution:
        """The value of a position. `distance` measures it now, and not on demand."""
        snapshot, limit = Board._holding(game_of(board)), _arguments.limit(time, nodes)
        proof = self._prove(snapshot, limit, bool(distance))
        return Solution(
            proof, _Question(snapshot, limit, self._options), distance, self
        )

    def move_values(
        self, board: Board, time: float | None = None, *, nodes: int | None = None
    ) -> dict[str, Value]:
        """The value of each legal move, for the player who makes it."""
        moves = self._solve_moves(board, _arguments.limit(time, nodes), False)
        return {move: value for move, (value, _) in moves.items()}

    def move_distances(
        self, board: Board, time: float | None = None, *, nodes: int | None = None
    ) -> dict[str, tuple[Value, int | None]]:
        """The value of each legal move and its exact distance, which counts it."""
        return self._solve_moves(board, _arguments.limit(time, nodes), True)

    def clear(self) -> None:
        """Empties the table."""
        self._solver.use(_core.clear, _core.Limit())

    def _ask(
        self,
        call: Callable[..., str],
        board: Board,
        limit: _arguments.Limit,
        *more: object,
    ) -> str:
        return self._solver.use(
            call, _core.Limit(*limit), game_of(board).marks(), *more
        )

    def _prove(self, board: Board, limit: _arguments.Limit, distance: bool) -> _Proof:
        words = self._ask(_core.solve, board, limit, distance).split()
        value, at_least, at_most = cast(list[Value], words[:3])
        move, nodes, least, within = map(int, words[3:])
        name = None if move < 0 else CELLS[move]
        most = None if within < 0 else within
        return _Proof(value, at_least, at_most, name, nodes, least, most)

    def _solve_moves(
        self, board: Board, limit: _arguments.Limit, distance: bool
    ) -> dict[str, tuple[Value, int | None]]:
        lines = self._ask(_core.solve_moves, board, limit, distance).splitlines()
        return {
            move: (cast(Value, value), int(exact) or None)
            for move, value, exact in map(str.split, lines)
        }

    def __reduce__(self) -> tuple[type[Solver], tuple[int, int, bool]]:
        """A copy has the same options and an empty table."""
        return type(self), self._options
