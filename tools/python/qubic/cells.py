"""Cells, lines and symmetries."""

from typing import SupportsIndex

from . import _arguments, _core

#: A name such as "303", the number 16 * layer + 4 * row + column, or those three.
Cell = str | SupportsIndex | tuple[int, int, int]

#: The names of the cells, by number.
CELLS = tuple(_core.CELLS)
#: The 76 winning lines, each as the names of its four cells.
LINES = tuple(tuple(line) for line in _core.LINES)
#: Symmetry s takes cell number n to SYMMETRIES[s][n]. Number 0 is the identity.
SYMMETRIES = tuple(tuple(images) for images in _core.SYMMETRIES)

_NUMBERS = {name: number for number, name in enumerate(CELLS)}


def cell_number(cell: Cell) -> int:
    """The number of a cell, from 0 to 63."""
    if isinstance(cell, tuple):
        cell = " ".join(map(str, cell))
    if not isinstance(cell, str):
        return _arguments.whole("a cell's number", cell, 0, len(CELLS) - 1)
    if cell in _NUMBERS:
        return _NUMBERS[cell]
    return _core.parse_move(_arguments.encoded("a cell", cell))


def map_cell(symmetry: int, cell: Cell) -> str:
    """Where a symmetry takes a cell."""
    return CELLS[SYMMETRIES[symmetry_number(symmetry)][cell_number(cell)]]


def unmap_cell(symmetry: int, image: Cell) -> str:
    """The cell that a symmetry takes to `image`."""
    return CELLS[SYMMETRIES[symmetry_number(symmetry)].index(cell_number(image))]


def symmetry_number(symmetry: int) -> int:
    return _arguments.whole("symmetry", symmetry, 0, len(SYMMETRIES) - 1)
