"""A function as an engine."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import chain
from queue import Empty, SimpleQueue
from typing import TextIO

from . import _arguments, _core
from ._game import Game
from ._waiting import POLL_SECONDS, Tool, start
from .board import Board
from .cells import CELLS, Cell, cell_number

Agent = Callable[[Board], Cell]


def serve(agent: Agent, name: str | None = None, author: str = "unknown") -> None:
    """Speaks the engine protocol on stdin and stdout, until `quit` or the input ends.

    For each move, `agent` gets a board of its own with an unfinished game. It is
    not told the limits. What it prints in any way goes to stderr, and what it raises
    is passed on, so a match reports it as a crash.
    """
    identity = b"id name %s\nid author %s\n" % (
        name_of(agent, name),
        b" ".join(_arguments.encoded("author", author).split()),
    )
    with _own_input() as lines, _own_output() as replies, redirect_stdout(sys.stderr):
        _Conversation(agent, identity, replies).hold(lines)


class _Conversation:
    """The agent thinks on the caller's thread, while another one listens."""

    def __init__(self, agent: Agent, identity: bytes, replies: TextIO) -> None:
        self._agent = agent
        self._dialogue = Tool(_core.new_dialogue, identity)
        self._replies = replies
        # What binding/dialogue.cc makes of each line, but an event for `isready`.
        self._requests: SimpleQueue[str | threading.Event | Exception] = SimpleQueue()
        self._writing = threading.Lock()
        self._thinking = False

    def hold(self, lines: Iterable[bytes]) -> None:
        start(threading.Thread(target=self._listen, args=[lines], daemon=True))
        held = ""  # The answer to `go infinite` or `go ponder`.
        while True:
            try:
                request = self._requests.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if isinstance(request, Exception):
                raise request
            if isinstance(request, threading.Event):
                request.set()
                continue
            action, game, reply = request.split("\n", 2)
            if action:
                self._write(held)
                held = ""
            self._write(reply)
            if action == "move":
                self._write(self._best_move(game))
            elif action == "move later":
                held = self._best_move(game)
            elif action == "quit":
                return

    def _listen(self, lines: Iterable[bytes]) -> None:
        try:
            for line in map(bytes.strip, chain(lines, [b"quit"])):
                request = self._dialogue.use(
                    _core.take_line, _core.Limit(), line, len(line)
                )
                action, _, reply = request.split("\n", 2)
                if action == "ready":
                    self._await_turn()
                    self._write(reply + "readyok\n")
                else:
                    self._requests.put(request)
                if action == "quit":
                    return
        except Exception as error:
            self._requests.put(error)

    def _await_turn(self) -> None:
        """Until the earlier requests are answered, unless the agent holds them up."""
        reached = threading.Event()
        self._requests.put(reached)
        while not (reached.wait(POLL_SECONDS) or self._thinking):
            pass

    def _write(self, text: str) -> None:
        if text:
            with self._writing:
                print(text, end="", file=self._replies, flush=True)

    def _best_move(self, numbers: str) -> str:
        game = Game.from_numbers(numbers)
        if not game.legal:
            return "bestmove (none)\n"
        self._thinking = True
        cell = move_of(self._agent, game)
        self._thinking = False
        return f"bestmove {CELLS[cell]}\n"


def move_of(agent: Agent, game: Game) -> int:
    """Whether the cell is free is for the referee to say."""
    move = agent(Board._holding(game))
    try:
        return cell_number(move)
    except (TypeError, ValueError) as error:
        raise ValueError(f"the agent returned {move!r}, not a cell: {error}") from None


def name_of(agent: Agent, name: str | None) -> bytes:
    if not callable(agent):
        raise TypeError(f"agent must be a function, not {type(agent).__name__}")
    if name is None:
        name = getattr(agent, "__name__", type(agent).__name__)
    return b" ".join(_arguments.encoded("name", name).split())


def _leads_to(descriptor: int, stream: TextIO) -> bool:
    """A test may have put a stream in memory in its place."""
    try:
        return stream.fileno() == descriptor
    except (AttributeError, OSError):
        return False


@contextmanager
def _set_aside(descriptor: int, stand_in: int) -> Iterator[int]:
    """A new descriptor, for the caller to close, while the old leads elsewhere."""
    saved = os.dup(descriptor)
    os.dup2(stand_in, descriptor)
    try:
        yield os.dup(saved)
    finally:
        os.dup2(saved, descriptor)
        os.close(saved)


@contextmanager
def _own_input() -> Iterator[Iterable[bytes]]:
    """On Windows, loading a library may hang while another thread reads stdin."""

    def lines(descriptor: int) -> Iterator[bytes]:
        with open(descriptor, "rb") as file:  # Only its reader can close it at once.
            yield from file

    if not _leads_to(0, sys.stdin):
        yield sys.stdin.buffer
        return
    with open(os.devnull, "rb") as nothing, _set_aside(0, nothing.fileno()) as own:
        yield lines(own)


@contextmanager
def _own_output() -> Iterator[TextIO]:
    """Native code, child processes and log handlers do not ask sys.stdout."""
    stdout = sys.stdout
    if not _leads_to(1, stdout):
        yield stdout
        return
    stdout.flush()
    with _set_aside(1, 2) as own, open(own, "w", encoding="utf-8", newline="") as file:
        try:
            yield file
        finally:
            stdout.flush()
            _core.flush_stdout()
