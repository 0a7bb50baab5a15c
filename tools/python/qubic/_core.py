"""The C++ library. Its functions are described in tools/python/binding."""

import ctypes
import os
from collections.abc import Callable
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_uint64, c_void_p
from typing import Any, cast

from numpy.ctypeslib import ndpointer

from . import _installed


class Limit(ctypes.Structure):
    """When one call must end."""

    _fields_ = (("seconds", ctypes.c_double), ("nodes", c_uint64), ("stop", c_bool))

    def __init__(self, time: float | None = None, nodes: int | None = None) -> None:
        super().__init__(-1 if time is None else time, nodes or 2**64 - 1)


_PATH = _installed("libqubic.dll" if os.name == "nt" else "libqubic.so")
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
_SOLVER_OPTIONS = c_int, c_int, c_bool


def _plain(function: Any, returns: Any, *arguments: Any) -> Callable[..., int]:
    function.restype, function.argtypes = returns, arguments
    return cast(Callable[..., int], function)


def _replying(function: Any, *arguments: Any) -> Callable[..., str]:
    get_reply = _plain(function, c_void_p, *arguments)

    def call(*values: object) -> str:
        address = get_reply(*values)
        if not address:
            raise MemoryError
        # A message may quote input that is not UTF-8.
        reply = ctypes.string_at(address).decode(errors="replace")
        _free(address)
        if reply[0] in _ERRORS:
            raise _ERRORS[reply[0]](reply[1:])
        return reply[1:]

    return call


_free = _plain(_QUICK.qubic_free, None, c_void_p)
delete = _plain(_QUICK.qubic_delete, None, c_void_p)
require_room_for_thread = _replying(_QUICK.qubic_require_room_for_thread)
clear = _replying(_LONG.qubic_clear, *_USE)

legal_moves = _plain(_QUICK.qubic_legal_moves, c_uint64, c_uint64, c_uint64)
wins = _plain(_QUICK.qubic_wins, c_uint64, _MARKS)
blocks = _plain(_QUICK.qubic_blocks, c_uint64, _MARKS)
forks = _plain(_QUICK.qubic_forks, c_uint64, _MARKS)
image = _plain(_QUICK.qubic_image, c_uint64, c_int, c_uint64)
canonical_symmetry = _plain(_QUICK.qubic_canonical_symmetry, c_int, _MARKS)
result = _replying(_QUICK.qubic_result, _MARKS)
fen = _replying(_QUICK.qubic_fen, _MARKS)
board_file = _replying(_QUICK.qubic_board_file, _MARKS)
_FIGURE = c_bool, c_uint64, c_int, c_uint64, *_BYTES
svg = _replying(_QUICK.qubic_svg, _MARKS, *_BYTES, *_FIGURE)
game_file = _replying(_QUICK.qubic_game_file, _MARKS, *_BYTES)
parse_move = _replying(_QUICK.qubic_parse_move, *_BYTES)
parse_fen = _replying(_QUICK.qubic_parse_fen, *_BYTES, c_bool)
parse_file = _replying(_QUICK.qubic_parse_file, *_BYTES, c_char_p, c_bool, c_bool)
parse_list = _replying(_LONG.qubic_parse_list, *_BYTES, c_char_p)

rollouts = _plain(_LONG.qubic_rollouts, c_uint64, _MARKS, c_uint64, c_uint64, c_void_p)
step = _replying(
    _QUICK.qubic_step, c_size_t, _WRITTEN, _WRITTEN, _ARRAY, _WRITTEN, _WRITTEN
)
fair_openings = _replying(_QUICK.qubic_fair_openings)

usable_cores = _plain(_QUICK.qubic_usable_cores, c_int)
sequence = _replying(_LONG.qubic_sequence, _LIMIT, _MARKS)
new_solver = _replying(_QUICK.qubic_new_solver, _MADE, *_SOLVER_OPTIONS)
solve = _replying(_LONG.qubic_solve, *_USE, _MARKS, c_bool)
best_line = _replying(_LONG.qubic_best_line, *_USE, _MARKS, c_bool, c_int, c_int)
solve_moves = _replying(_LONG.qubic_solve_moves, *_USE, _MARKS, c_bool)
label = _replying(
    _LONG.qubic_label, _LIMIT, c_size_t, _ARRAY, _WRITTEN, c_bool, *_SOLVER_OPTIONS
)
new_searcher = _replying(_QUICK.qubic_new_searcher, _MADE, c_int, *_SOLVER_OPTIONS)
search = _replying(_LONG.qubic_search, *_USE, _MARKS, c_int, c_int, c_uint64)

positions = _replying(_LONG.qubic_positions, _LIMIT, *_BYTES)
AskAgent = ctypes.CFUNCTYPE(None, c_char_p, ctypes.POINTER(c_int))
SLOT_BYTES = _plain(_QUICK.qubic_slot_bytes, c_int)()
own_problem = _replying(_LONG.qubic_own_problem, *_USE, _MARKS, _WRITTEN)
_GRADING = _WRITTEN, c_size_t, c_int, c_uint64, c_char_p, c_char_p
grade = _replying(_LONG.qubic_grade, _LIMIT, AskAgent, *_GRADING)

new_dialogue = _replying(_QUICK.qubic_new_dialogue, _MADE, c_char_p)
take_line = _replying(_QUICK.qubic_take_line, *_USE, *_BYTES)
flush_stdout = _plain(_LONG.qubic_flush_stdout, c_int)

_constants = _replying(_QUICK.qubic_constants)
VERSION, _limits, _cells, _lines, *_images = _constants().split("\n")
MAX_FILE_BYTES, MAX_HASH_MB, MAX_THREADS, MAX_LEVEL = map(int, _limits.split())
CELLS = tuple(_cells.split())
LINES = tuple(map(int, _lines.split()))
SYMMETRIES = tuple(tuple(map(int, images.split())) for images in _images)
