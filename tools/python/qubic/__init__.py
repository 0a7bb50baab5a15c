"""4x4x4 tic-tac-toe: its rules, an exact solver and an engine."""

from . import _core
from .agent import serve
from .arrays import Labels, label, planes
from .board import Board, InputWarning
from .cells import CELLS, LINES, SYMMETRIES, Cell, cell_number, map_cell, unmap_cell
from .engine import Engine, Variation
from .solver import Solution, Solver

__version__ = _core.VERSION

__all__ = [
    "CELLS",
    "LINES",
    "SYMMETRIES",
    "Board",
    "Cell",
    "Engine",
    "InputWarning",
    "Labels",
    "Solution",
    "Solver",
    "Variation",
    "cell_number",
    "label",
    "map_cell",
    "planes",
    "serve",
    "unmap_cell",
]
