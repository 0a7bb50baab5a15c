"""Long calls of the library, which leave the interpreter free and open to Ctrl-C."""

import ctypes
import os
import threading
import weakref
from collections.abc import Callable
from functools import partial
from typing import Any, cast

from . import _core

# On Windows, Ctrl-C does not end a wait, so every wait is this short.
POLL_SECONDS = 0.02


def start(thread: threading.Thread) -> None:
    """Starts it, or raises MemoryError."""
    _core.require_room_for_thread()
    try:
        thread.start()
    except RuntimeError as error:
        raise MemoryError(error) from None


def interruptibly(
    work: Callable[..., str],
    limit: _core.Limit,
    *arguments: object,
    meanwhile: Callable[[], None] | None = None,
) -> str:
    """work(limit, *arguments), while this thread calls `meanwhile` over and over.

    If that or a signal handler raises an exception, this stops the work, lets it end,
    and passes the exception on.
    """
    if not meanwhile and threading.current_thread() is not threading.main_thread():
        return work(limit, *arguments)  # Handlers run on the main thread alone.
    results: list[str | Exception] = []
    done = threading.Event()

    def run() -> None:
        try:
            results.append(work(limit, *arguments))
        except Exception as error:
            results.append(error)
        done.set()

    thread = threading.Thread(target=run, daemon=True)
    try:
        start(thread)
        while not done.wait(0 if meanwhile else POLL_SECONDS):
            if meanwhile:
                meanwhile()
    finally:
        limit.stop = True
        while thread.ident is not None and not done.wait(POLL_SECONDS):
            pass
    if isinstance(results[0], Exception):
        raise cast(Exception, results.pop())  # The list would keep its frames alive.
    return results[0]


class Tool:
    """A solver, a searcher or a dialogue, for which Python's threads take turns."""

    def __init__(self, make: Callable[..., str], *options: object) -> None:
        self._make = partial(_Held, make, options)
        self._held: _Held | None = self._make()

    def use(
        self, call: Callable[..., str], limit: _core.Limit, *arguments: object
    ) -> str:
        """call(the tool, limit, *arguments), interruptibly, once the tool is free."""
        # A forked child lacks the tool's threads, so it can neither use nor free it.
        held = self._held
        if held is None or held.process != os.getpid():
            held = self._held = self._make()
        try:
            return interruptibly(held.use, limit, call, *arguments)
        except MemoryError:
            self._held = None  # The next call begins afresh, with its full tables.
            raise


class _Held:
    def __init__(self, make: Callable[..., str], options: tuple[object, ...]) -> None:
        self.process = os.getpid()
        self._lock = threading.Lock()
        self._address = ctypes.c_void_p()
        make(self._address, *options)
        finalizer: Any = weakref.finalize(self, _delete, self._address, self.process)
        finalizer.atexit = False  # A daemon thread may still be at work then.

    def use(
        self, limit: _core.Limit, call: Callable[..., str], *arguments: object
    ) -> str:
        while not self._lock.acquire(timeout=POLL_SECONDS):
            if limit.stop:
                return ""
        try:
            return call(self._address, limit, *arguments)
        finally:
            self._lock.release()


def _delete(address: ctypes.c_void_p, process: int) -> None:
    if process == os.getpid():
        _core.delete(address)
