"""A Gymnasium environment: gymnasium.make("qubic.gym:Qubic-v0", level=3, side="X")."""

from typing import Any, Literal, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import _planes
from .board import Board
from .cells import CELLS, cell_number
from .engine import Engine
from .games import fair_openings

# As in `qubic grade`, so that a level means the same, on any machine.
_NODES = 5000

_Planes = NDArray[np.float32]


class QubicEnv(gymnasium.Env[_Planes, SupportsIndex]):
    """A game as `side` against the engine at `level`. An illegal move loses it.

    With `fair`, it starts from an opening that is drawn with best play.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        level: int = 3,
        side: Literal["X", "O", "random"] = "X",
        render_mode: str | None = None,
        fair: bool = False,
    ) -> None:
        if side not in ("X", "O", "random"):
            raise ValueError(f"side must be 'X', 'O' or 'random', not {side!r}")
        self.action_space = gymnasium.spaces.Discrete(len(CELLS))
        self.observation_space = gymnasium.spaces.Box(0, 1, _planes.SHAPE, np.float32)
        self.render_mode = render_mode
        self.side: str = "X" if side == "random" else side  # In the present game.
        self._random_side = side == "random"
        self._fair = bool(fair)
        self.board = Board()
        self._opponent = Engine(level, hash_mb=4)
        self._over = True

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Planes, dict[str, Any]]:
        """`options={"fen": fen}` starts from that position."""
        start = self._given_start(options or {})
        super().reset(seed=seed)
        self._opponent.new_game(seed=int(self.np_random.integers(2**63)))
        if self._random_side:
            self.side = start.turn if start else "XO"[self.np_random.integers(2)]
        if start is None:
            opening = self.np_random.choice(fair_openings()) if self._fair else ()
            start = Board(moves=opening)
        self.board, self._over = start, False
        if self.side != start.turn:
            self._answer()
        if self.board.is_game_over():
            self._over = True
            raise ValueError(f"the game ends before {self.side} has a move")
        return self.board.planes(), self._info()

    @staticmethod
    def _given_start(options: dict[str, Any]) -> Board | None:
        for key in options.keys() - {"fen"}:
            raise ValueError(f"reset has no option {key!r}; its only one is 'fen'")
        start = None if options.get("fen") is None else Board(options["fen"])
        if start is not None and start.is_game_over():
            raise ValueError("the game in 'fen' is over")
        return start

    def step(
        self, action: SupportsIndex
    ) -> tuple[_Planes, float, bool, bool, dict[str, Any]]:
        if self._over:
            raise gymnasium.error.ResetNeeded("no game is going on; call reset()")
        cell = cell_number(action)
        if self.board.mark_at(cell) is not None:
            reward, self._over = -1.0, True
        else:
            self.board.push(cell)
            if not self.board.is_game_over():
                self._answer()
            self._over = self.board.is_game_over()
            reward = 0.0
            if self.board.result() in ("x_wins", "o_wins"):
                reward = -1.0 if self.board.turn == self.side else 1.0
        return self.board.planes(), reward, self._over, False, self._info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is legal, as MaskablePPO asks for it."""
        return self.board.legal_mask()

    def render(self) -> Any:
        return self.board.board_text() if self.render_mode == "ansi" else None

    def _answer(self) -> None:
        self.board.push(self._opponent.play(self.board, nodes=_NODES))

    def _info(self) -> dict[str, Any]:
        # Discrete.sample takes no other type.
        return {"action_mask": self.board.legal_mask().astype(np.int8)}


gymnasium.register("Qubic-v0", entry_point="qubic.gym:QubicEnv")
