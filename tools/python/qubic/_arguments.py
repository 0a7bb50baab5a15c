"""Checks on arguments, before the libraries get them."""

import numbers
import operator
import os
from typing import Literal, SupportsIndex

from . import _core

Threads = int | Literal["auto"]
Limit = tuple[float | None, int | None]

_MOST_SECONDS = 10**9
_MOST_NODES = 10**18


def encoded(name: str, text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a str, not {type(text).__name__}")
    return text.encode(errors="backslashreplace")


def path_or_word(value: object) -> bytes:
    """The library would take a null byte for the end."""
    word = os.fsencode(value if isinstance(value, bytes | os.PathLike) else str(value))
    if b"\0" in word:
        raise ValueError(f"{value!r} has a null byte")
    return word


def whole(name: str, value: SupportsIndex, low: int, high: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if not low <= number <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {number}")
    return number


def solver_options(threads: Threads, hash_mb: int, book: bool) -> tuple[int, int, bool]:
    if not isinstance(threads, str):
        count = whole("threads", threads, 1, _core.MAX_THREADS)
    elif threads == "auto":
        count = min(_core.usable_cores(), _core.MAX_THREADS)
    else:
        raise ValueError(f"threads must be a number or 'auto', not {threads!r}")
    return count, whole("hash_mb", hash_mb, 1, _core.MAX_HASH_MB), bool(book)


def seed(number: int) -> int:
    return whole("seed", number, 0, 2**64 - 1)


def limit(time: float | None, nodes: int | None) -> Limit:
    return (
        None if time is None else _seconds(time),
        None if nodes is None else whole("nodes", nodes, 1, _MOST_NODES),
    )


def _seconds(time: object) -> float:
    if not isinstance(time, numbers.Real):
        raise TypeError(f"time must be a number of seconds, not {type(time).__name__}")
    seconds = float(time)
    if not 0 <= seconds <= _MOST_SECONDS:
        raise ValueError(f"time must be from 0 to {_MOST_SECONDS} seconds, not {time}")
    return seconds
