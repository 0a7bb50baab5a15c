"""Many positions, in any of the forms that people have them in."""

import io
import os
import re
import warnings
from array import array
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _core, _planes
from .board import Board, InputWarning

#: Items that are boards, planes or text; or a list as a path, open file or text.
Positions = Iterable[Board | str | NDArray[Any]] | os.PathLike[str] | bytes | io.IOBase

# The rows, and each warning with the number of rows before it.
_Reading = tuple[bytes, list[tuple[int, str]]]

_MARKS_BYTES = 24
_NOT_ONE = (
    "{!r:.80} has {} positions, but an item needs one; "
    "give a list with a header, comments or blank lines as one text or file"
)


def marks_of(positions: Positions) -> NDArray[np.uint64]:
    """A row for each position, as Game.marks() has it."""
    if isinstance(positions, Board) or _is_one_position(positions):
        raise TypeError("expected many positions; put a single one in a list")
    if isinstance(positions, Mapping):
        raise TypeError("expected many positions, not a mapping; give its list of them")
    if isinstance(positions, str) and positions and "\n" not in positions:
        positions = Path(positions)
    if isinstance(positions, os.PathLike):
        marks, oddities = _parsed(Path(positions).read_bytes(), os.fspath(positions))
    elif isinstance(positions, str | bytes | io.IOBase):
        content = positions.read() if isinstance(positions, io.IOBase) else positions
        marks, oddities = _parsed(content, str(getattr(positions, "name", "<list>")))
    else:
        marks, oddities = _of_items(positions)
    for index, cause in oddities:
        message = f"position {index}: {cause}" if marks else cause
        warnings.warn(message, InputWarning, stacklevel=3)
    return np.frombuffer(bytearray(marks), np.uint64).reshape(-1, 3)


def _is_one_position(positions: object) -> bool:
    pattern = r"\s*([-.XO]{16}/){3}[-.XO]{16}( +[XO])? *"
    return isinstance(positions, str) and bool(re.fullmatch(pattern, positions))


def _of_items(items: Iterable[Any]) -> _Reading:
    """Each item gives one row, so that the rows match whatever else is known."""
    rows, oddities = [], []
    for index, item in enumerate(items):
        try:
            if isinstance(item, str):
                marks, found = _parsed(item, "<item>")
                if len(marks) != _MARKS_BYTES:
                    raise ValueError(_NOT_ONE.format(item, len(marks) // _MARKS_BYTES))
                oddities += [(index, cause) for _, cause in found]
            else:
                game = item._game if isinstance(item, Board) else _planes.to_game(item)
                marks = game.marks()
        except ValueError as error:
            raise ValueError(f"position {index}: {error}") from None
        rows.append(marks)
    return b"".join(rows), oddities


def _parsed(content: str | bytes, source: str) -> _Reading:
    if isinstance(content, str):
        content = _arguments.encoded("a list", content)
    parsed = _core.parse_list(content, len(content), os.fsencode(source))
    numbers, *lines = parsed.split("\n")
    oddities = (line.split(" ", 1) for line in lines)
    marks = array("Q", map(int, numbers.split())).tobytes()
    return marks, [(int(index), cause) for index, cause in oddities]
