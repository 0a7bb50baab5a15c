"""A function as an engine."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout

from . import _arguments, _core
from .board import Board
from .cells import CELLS, Cell, cell_number


def serve(agent: Callable[[Board], Cell], name: str | None = None) -> None:
    """Speaks the engine protocol on stdin and stdout, until `quit` or the input ends.

    For each move, `agent` gets a board of its own with an unfinished game. It is
    not told the limits. What it prints goes to stderr, and what it raises is passed
    on, so a match reports it as a crash.
    """
    if not callable(agent):
        raise TypeError(f"agent must be a function, not {type(agent).__name__}")
    if name is None:
        name = getattr(agent, "__name__", type(agent).__name__)
    dialogue = _core.Dialogue(b" ".join(_arguments.encoded("name", name).split()))
    replies = sys.stdout
    held = ""  # The answer to `go infinite` or `go ponder`.
    with redirect_stdout(sys.stderr):
        for line in sys.stdin.buffer:
            reply, action = dialogue.take(line.strip())
            if action:
                reply, held = held + reply, ""
            if action == "move":
                reply += _best_move(agent, dialogue.game())
            elif action == "move later":
                held = _best_move(agent, dialogue.game())
            print(reply, end="", file=replies, flush=True)
            if action == "quit":
                break
    print(held, end="", file=replies, flush=True)


def _best_move(agent: Callable[[Board], Cell], game: _core.Game) -> str:
    if game.finished():
        return "bestmove (none)\n"
    move = agent(Board._holding(game))
    try:
        # Whether the cell is free is for the referee to say.
        return f"bestmove {CELLS[cell_number(move)]}\n"
    except (TypeError, ValueError) as error:
        raise ValueError(f"the agent returned {move!r}, not a cell: {error}") from None
