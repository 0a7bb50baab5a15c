"""What each release pickled opens whole."""

import pickle

import numpy as np
import pytest
from support import ROOT

import qubic

QUIET = "OOXX-------O-XO-/XXO--X--OXXX-O-O/OXO---X-XO----X-/--XOO---------O- X"
every_release = pytest.mark.parametrize("release", ["1.1", "1.2"])


class NotedBoard(qubic.Board):
    """The pickle noted-board names this class."""


def unpickled(release, name):
    path = ROOT / "tests/stored" / release / "pickles" / f"{name}.pickle"
    return pickle.loads(path.read_bytes())


@every_release
def test_a_board_keeps_its_start_and_moves(release):
    board = unpickled(release, "board")
    assert (board.root().fen(), board.moves) == (QUIET, ["121", "013"])


def test_a_subclass_of_board_keeps_its_attributes():
    board = unpickled("1.2", "noted-board")
    assert type(board) is NotedBoard
    assert (board.moves, board.note) == (["121"], "the quiet move")


@every_release
def test_a_solver_and_an_engine_keep_their_options(release):
    solver, engine = unpickled(release, "solver"), unpickled(release, "engine")
    assert pickle.dumps(solver) == pickle.dumps(qubic.Solver(2, 16, False))
    assert pickle.dumps(engine) == pickle.dumps(qubic.Engine(3, 1, 4, False, 5))
    assert solver.solve(qubic.Board(QUIET)).move == "121"


def test_an_engine_plays_the_game_that_it_was_in():
    engine, board = unpickled("1.2", "engine-in-a-game"), qubic.Board()
    for _ in range(6):
        board.push(engine.play(board))
    assert board.moves == ["212", "122", "111", "221", "222", "121"]


@every_release
def test_a_solution_has_its_distance_whether_or_not_it_was_measured(release):
    for name in ("measured-solution", "solution"):
        found = unpickled(release, name)
        assert (found.value, found.move, found.distance) == ("win", "121", 7)
    assert len(unpickled(release, "solution").line) == 13


@every_release
def test_a_variation_keeps_every_field(release):
    expected = qubic.Variation("003", "win", 20000, ["003"])
    assert unpickled(release, "variation") == expected


@every_release
def test_labels_keep_every_array(release):
    if release == "1.1" and np.__version__.startswith("1."):
        pytest.skip("NumPy 2 wrote its arrays")
    again = qubic.label([QUIET], distance=True, hash_mb=16)
    stored = vars(unpickled(release, "labels"))
    assert len(stored) == 8
    for name, array in stored.items():
        np.testing.assert_array_equal(array, getattr(again, name))


def test_games_go_on_from_where_they_were():
    games = unpickled("1.2", "games")
    games.step([1, 2])
    assert games.board(0).moves == ["000", "333", "001"]
    assert games.board(1).moves == ["111", "000", "002"]
