"""Games differ unless there is a seed."""

import multiprocessing
import pickle
import random

import numpy as np
import pytest

import qubic
from qubic import Board, Engine, Games

SHARED = Engine(3)


def opening(engine=SHARED):
    random.seed(0)
    board = Board()
    for _ in range(6):
        board.push(engine.play(board, nodes=100))
    return tuple(board.moves)


def opening_of_a_new_game(_):
    SHARED.new_game()
    return opening()


@pytest.mark.parametrize("level", [0, 3, 7, 10])
def test_an_engine_without_a_seed_varies_and_so_do_its_copies(level):
    engine = Engine(level, hash_mb=1)
    assert len({opening(engine) for _ in range(12)}) > 4
    engine.new_game()
    copies = [pickle.loads(pickle.dumps(engine)) for _ in range(12)]
    assert len(set(map(opening, copies))) > 4


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_forked_engines_vary():
    if "fork" not in multiprocessing.get_all_start_methods():
        pytest.skip("it forks")
    opening()
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        assert len(set(pool.map(opening_of_a_new_game, range(12), 1))) > 4


def test_a_seed_for_one_game_begins_a_series():
    series = []
    for engine in Engine(3), Engine(3):
        engine.new_game(seed=4)
        engine.new_game()
        series.append(opening(engine))
    assert series[0] == series[1]


def test_fair_games_start_and_restart_from_drawn_openings():
    games, solver, starts = Games(16, fair=True, seed=1), qubic.Solver(hash_mb=1), []
    done = np.ones(16, bool)
    for _ in range(40):
        starts += [games.board(i) for i in np.flatnonzero(done)]
        boards = [games.board(i) for i in range(16)]
        assert (games.planes() == qubic.planes(boards)).all()
        _, done = games.step(games.legal_mask().argmax(axis=1))
    assert len(set(starts)) > 32
    for board in starts:
        assert (len(board.moves), solver.solve(board).value) == (3, "draw")


def test_fair_games_repeat_only_with_a_seed():
    def planes(**options):
        return Games(16, fair=True, **options).planes().tobytes()

    assert planes(seed=1) == planes(seed=1)
    assert planes() != planes()
