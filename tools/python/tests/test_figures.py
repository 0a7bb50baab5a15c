"""Board.svg(). The C++ tests check what the drawing itself shows."""

from xml.etree import ElementTree

import numpy as np
import pytest
from support import BOTH_WIN, PROGRAM, example, run

from qubic import Board, Solver

FORK = "000 111 001 112 013 222 023 321"


@pytest.fixture
def drawn(tmp_path):
    def by_command(board, *words):
        path = tmp_path / "figure.svg"
        done = run(PROGRAM, *words, "-", "--svg", path, text=board.game_text())
        assert done.returncode == 0, done.stderr
        return path.read_text("ascii")

    return by_command


def text_of(svg, element):
    return ElementTree.fromstring(svg).findtext("{*}" + element)


def without_caption(svg):
    return svg.partition("</desc>")[2].partition("translate(235,")[0].split("\n")[2:]


@pytest.mark.parametrize("query", ["win", "block", "force", "fork"])
def test_stars_are_those_of_the_command(drawn, query):
    for moves in FORK, FORK + " 003", FORK + " 003 002":
        board = Board(moves=moves)
        assert board.svg(stars=query) == drawn(board, "analyze", query)


def test_any_empty_cells_can_be_starred():
    svg = Board().svg(stars=["333", 1, (0, 0, 1)])
    assert text_of(svg, "desc").endswith(" Stars: 001 333.")


def test_numbered_moves_are_those_of_replay(drawn):
    board = Board(example("fork").fen(), example("fork").sequence())
    assert board.svg(numbered=True) == drawn(board, "replay")


def test_a_line_is_drawn_as_by_the_command_but_claims_nothing(drawn):
    board = example("sequence")
    svg = board.svg(line=board.sequence())
    assert without_caption(svg) == without_caption(drawn(board, "analyze", "sequence"))
    assert text_of(svg, "title").startswith("A line of play.")
    assert board == example("sequence")


def test_a_line_goes_on_from_the_numbered_moves():
    board = Board(moves="000")
    for line in "001 002", np.array([1, 2]), iter(["001", "002"]):
        assert text_of(board.svg(line=line), "desc").endswith(" Moves: 001 002.")
    svg = board.svg(line=["001"], numbered=True)
    assert text_of(svg, "desc").endswith(" Moves: 000 001.")


def test_values_are_those_of_the_command(drawn):
    board, solver = example("quiet-win"), Solver()
    for values, options in (
        (solver.move_values(board), []),
        (solver.move_distances(board), ["--distance"]),
    ):
        expected = drawn(board, "analyze", "moves", *options)
        assert without_caption(board.svg(values=values)) == without_caption(expected)


def test_what_is_not_proven_is_not_shown():
    svg = Board().svg(values={"000": ("unknown", None), "001": ("win", None)})
    assert text_of(svg, "desc").endswith(" 000: unknown. 001: win.")


def test_a_bare_board_marks_its_last_move_and_its_lines():
    golden = "fill='#f6e6b4'"
    assert Board().svg().count(golden) == 0
    assert Board(moves="000 111")._repr_svg_().count(golden) == 1
    assert Board(moves="000 100 001 101 002 102 003").svg().count(golden) == 4
    assert text_of(Board(BOTH_WIN).svg(), "title").startswith("No result")


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"stars": "wins"}, "stars must be win, block, force or a list of cells"),
        ({"stars": ["000"]}, "000 is already taken"),
        ({"line": ["001", "001"]}, "001 is already taken"),
        ({"values": {"000": "win"}}, "000 is already taken"),
        ({"values": {"001": "<b>"}}, "a value must be one of"),
        ({"values": {"001": ("win", 0)}}, "a distance must be from 1 to 32"),
        ({"stars": "win", "line": ["001"]}, "only one of"),
        ({"values": {"002": "win"}, "line": ["001"]}, "only one of"),
    ],
)
def test_bad_keywords_name_their_cause(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        Board(moves="000").svg(**keywords)
