"""The C++ library. Its functions are described in tools/python/binding."""

import ctypes
import os
from collections.abc import Callable
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from typing import Any

from numpy.ctypeslib import ndpointer

from ._installed import installed


class Limit(ctypes.Structure):
    """When one call must end."""

    _fields_ = (("seconds", ctypes.c_double), ("nodes", c_uint64), ("stop", c_bool))

    def __init__(self, time: float | None = None, nodes: int | None = None) -> None:
        super().__init__(-1 if time is None else time, nodes or 2**64 - 1)


_PATH = installed("libqubic.dll" if os.name == "nt" else "libqubic.so")
# Calls through the first keep the GIL, which is quicker than to release it.
_QUICK, _LONG = ctypes.PyDLL(_PATH), ctypes.CDLL(_PATH)
_ERRORS = {"V": ValueError, "M": MemoryError, "R": RuntimeError}

_MARKS = c_char_p
_BYTES = c_char_p, c_size_t
_ARRAY = ndpointer(flags=("C_CONTIGUOUS", "ALIGNED"))
_WRITTEN = ndpointer(flags=("C_CONTIGUOUS", "ALIGNED", "WRITEABLE"))
_LIMIT = ctypes.POINTER(Limit)
_MADE = ctypes.POINTER(c_void_p)
_USE = c_void_p, _LIMIT


def _plain(
    name: str, result: Any, *arguments: Any, library: ctypes.CDLL = _QUICK
) -> Callable[..., int]:
    function = library["qubic_" + name]
    function.restype, function.argtypes = result, arguments
    return function


def _replying(
    name: str, *arguments: Any, library: ctypes.CDLL = _QUICK
) -> Callable[..., str]:
    function = _plain(name, c_void_p, *arguments, library=library)

    def call(*values: object) -> str:
        address = function(*values)
        if not address:
            raise MemoryError
        # A message may quote input that is not UTF-8.
        reply = ctypes.string_at(address).decode(errors="replace")
        _free(address)
        if reply[0] in _ERRORS:
            raise _ERRORS[reply[0]](reply[1:])
        return reply[1:]

    return call


_free = _plain("free", None, c_void_p)
delete = _plain("delete", None, c_void_p)
require_room_for_thread = _replying("require_room_for_thread")
clear = _replying("clear", *_USE, library=_LONG)

legal_moves = _plain("legal_moves", c_uint64, c_uint64, c_uint64)
outcome = _plain("outcome", c_int, _MARKS)
wins = _plain("wins", c_uint64, _MARKS)
blocks = _plain("blocks", c_uint64, _MARKS)
forks = _plain("forks", c_uint64, _MARKS)
image = _plain("image", c_uint64, c_int, c_uint64)
canonical_symmetry = _plain("canonical_symmetry", c_int, _MARKS)
check_result = _replying("check_result", _MARKS)
fen = _replying("fen", _MARKS)
board_file = _replying("board_file", _MARKS)
svg = _replying("svg", _MARKS, *_BYTES, c_size_t, c_bool, c_int, c_uint64, *_BYTES)
game_file = _replying("game_file", _MARKS, *_BYTES)
parse_move = _replying("parse_move", *_BYTES)
parse_fen = _replying("parse_fen", *_BYTES, c_bool)
parse_file = _replying("parse_file", *_BYTES, c_char_p, c_bool, c_bool)
parse_list = _replying("parse_list", *_BYTES, c_char_p, library=_LONG)

rollouts = _plain(
    "rollouts", c_uint64, _MARKS, c_uint64, c_uint64, c_void_p, library=_LONG
)
step = _replying("step", c_size_t, _WRITTEN, _WRITTEN, _ARRAY, _WRITTEN, _WRITTEN)
fair_openings = _replying("fair_openings")

usable_cores = _plain("usable_cores", c_int)
sequence = _replying("sequence", _LIMIT, _MARKS, library=_LONG)
new_solver = _replying("new_solver", _MADE, c_int, c_int, c_bool)
solve = _replying("solve", *_USE, _MARKS, c_bool, library=_LONG)
best_line = _replying("best_line", *_USE, _MARKS, c_bool, c_int, c_int, library=_LONG)
solve_moves = _replying("solve_moves", *_USE, _MARKS, c_bool, library=_LONG)
label = _replying(
    "label",
    _LIMIT,
    c_size_t,
    _ARRAY,
    _WRITTEN,
    c_bool,
    c_int,
    c_int,
    c_bool,
    library=_LONG,
)
new_searcher = _replying("new_searcher", _MADE, c_int, c_int, c_int, c_bool)
search = _replying("search", *_USE, _MARKS, c_int, c_int, c_uint64, library=_LONG)

positions = _replying("positions", _LIMIT, *_BYTES, library=_LONG)
AskAgent = ctypes.CFUNCTYPE(None, c_char_p, ctypes.POINTER(c_int))
SLOT_BYTES = _plain("slot_bytes", c_int)()
own_problem = _replying("own_problem", *_USE, _MARKS, _WRITTEN, library=_LONG)
_GRADING = _WRITTEN, c_size_t, c_int, c_uint64, c_char_p, c_char_p
grade = _replying("grade", _LIMIT, AskAgent, *_GRADING, library=_LONG)

new_dialogue = _replying("new_dialogue", _MADE, c_char_p)
take_line = _replying("take_line", *_USE, *_BYTES)
flush_stdout = _plain("flush_stdout", c_int, library=_LONG)

VERSION, _limits, _cells, _lines, *_images = _replying("constants")().split("\n")
MAX_FILE_BYTES, MAX_HASH_MB, MAX_THREADS, MAX_LEVEL = map(int, _limits.split())
CELLS = tuple(_cells.split())
LINES = tuple(map(int, _lines.split()))
SYMMETRIES = tuple(tuple(map(int, images.split())) for images in _images)
