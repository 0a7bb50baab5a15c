"""Rollouts, batches of games, and the Gymnasium environment."""

import copy

import numpy as np
import pytest
from support import BOTH_WIN, POSITIONS, example

import qubic
from qubic import Board, Games

DRAWN_GAME = Board.from_file(POSITIONS / "games" / "draw.txt")


def exact_odds(board):
    if board.is_game_over():
        return np.array([board.result() == end for end in ("x_wins", "draw", "o_wins")])
    return np.mean([exact_odds(board.after(n)) for n in board.legal_cells()], axis=0)


@pytest.mark.parametrize("empty", [5, 6])
def test_rollouts_have_the_odds_of_uniform_play(empty):
    board, count = Board(moves=DRAWN_GAME.moves[:-empty]), 200_000
    odds, tally = exact_odds(board), board.rollouts(count, seed=1)
    assert np.count_nonzero(odds) > 1
    assert sum(tally) == count
    assert (abs(tally - count * odds) <= 4 * np.sqrt(count * odds * (1 - odds))).all()


def test_rollouts_follow_their_seed():
    board = example("drawn")
    assert board.rollouts(999, seed=1) == board.rollouts(999, seed=1)
    assert len({board.rollouts(999, seed) for seed in range(9)}) > 1
    assert len({board.rollouts(999) for _ in range(9)}) > 1


def test_rollouts_of_a_finished_game():
    games = [POSITIONS / "games" / f"{end}.txt" for end in ("x-wins", "draw", "o-wins")]
    tallies = [Board.from_file(game).rollouts(5) for game in games]
    assert tallies == [(5, 0, 0), (0, 5, 0), (0, 0, 5)]
    with pytest.raises(ValueError, match="both sides have a line"):
        Board(BOTH_WIN).rollouts(1)


def test_games_go_as_boards_do():
    chance = np.random.default_rng(1)
    games, boards = Games(20), [Board() for _ in range(20)]
    results = set()
    for ply in range(130):
        masks = games.legal_mask()
        assert masks.tolist() == [board.legal_mask().tolist() for board in boards]
        np.testing.assert_array_equal(games.planes(), qubic.planes(boards))
        assert games.board(-1).moves == boards[-1].moves
        cells = (masks + chance.random(masks.shape)).argmax(axis=1)
        cells[0] = qubic.cell_number(DRAWN_GAME.moves[ply % 64])
        rewards, done = games.step(cells)
        for index, board in enumerate(boards):
            board.push(cells[index])
            results.add(board.result())
            assert done[index] == board.is_game_over()
            assert rewards[index] == (board.result() in ("x_wins", "o_wins"))
            boards[index] = Board() if done[index] else board
    assert results == {None, "x_wins", "draw", "o_wins"}


def test_every_line_wins_whichever_cell_is_last():
    lines = np.concatenate([np.roll(qubic.LINE_CELLS, n, axis=1) for n in range(4)])
    replies = np.array([np.setdiff1d(range(64), line)[:3] for line in lines])
    games = Games(len(lines))
    for move in range(3):
        assert not games.step(lines[:, move])[1].any()
        assert not games.step(replies[:, move])[1].any()
    assert games.step(lines[:, 3])[0].tolist() == [1] * len(lines)


@pytest.mark.parametrize(
    ("cells", "error", "cause"),
    [
        ([5, 5, 2], ValueError, "game 2, cell 2: 002 is already taken by X"),
        ([5, 64, 5], ValueError, "game 1, cell 64: .*off the board"),
        ([5, -1, 5], ValueError, "game 1, cell -1: .*off the board"),
        ([5, 2**32 + 5, 5], ValueError, "game 1, .*off the board"),
        ([5, 5], ValueError, r"shape \(3,\)"),
        ([5.0, 5, 5], TypeError, "whole numbers"),
        (["030"] * 3, TypeError, "whole numbers"),
    ],
)
def test_a_bad_step_changes_no_game(cells, error, cause):
    games = Games(3)
    games.step(np.arange(3, dtype=np.uint8))
    copy.copy(games).step([9, 9, 9])
    with pytest.raises(error, match=cause):
        games.step(cells)
    assert [games.board(i).moves for i in range(3)] == [["000"], ["001"], ["002"]]


def environment(**options):
    return pytest.importorskip("gymnasium").make("qubic.gym:Qubic-v0", **options)


def episode(env, agent, seed):
    observation, info = env.reset(seed=seed)
    rewards, over = [], False
    while not over:
        board = Board.from_planes(observation)
        assert info["action_mask"].tolist() == board.legal_mask().tolist()
        action = qubic.cell_number(agent(board))
        observation, reward, over, _, info = env.step(action)
        rewards.append(reward)
    assert not any(rewards[:-1])
    return rewards[-1], Board.from_planes(observation)


@pytest.mark.parametrize("side", ["X", "O"])
def test_gym_plays_by_the_rules(side):
    env = environment(level=1, side=side, render_mode="ansi")
    pytest.importorskip("gymnasium.utils.env_checker").check_env(env.unwrapped)
    expert = qubic.Engine(hash_mb=1)
    reward, board = episode(env, lambda board: expert.play(board, nodes=2000), 1)
    assert (reward, board.result()) == (1, f"{side.lower()}_wins")
    reward, board = episode(env, lambda board: board.legal_mask().argmin(), 1)
    assert (reward, board.result()) == (-1, None)


def test_gym_lets_the_seed_decide_the_opponents_play():
    env = environment(level=5)
    ends = [episode(env, lambda b: b.legal_cells()[-1], s % 5) for s in range(10)]
    assert ends[:5] == ends[5:]
    assert len(set(ends)) > 1
    assert (ends[0][0], ends[0][1].result()) == (-1, "o_wins")


def test_gym_starts_fairly_on_either_side():
    env = environment(level=3, side="random", fair=True)
    pytest.importorskip("gymnasium.utils.env_checker").check_env(env.unwrapped)
    solver, sides = qubic.Solver(hash_mb=1), set()
    for seed in range(10):
        board = Board.from_planes(env.reset(seed=seed)[0])
        assert board.turn == env.unwrapped.side
        assert solver.solve(Board(moves=env.unwrapped.board.moves[:3])).value == "draw"
        # This is how MaskablePPO asks.
        masks = env.get_wrapper_attr("action_masks")()
        assert masks.tolist() == board.legal_mask().tolist()
        sides.add(board.turn)
    assert sides == {"X", "O"}


def test_gym_heeds_its_options_or_refuses_them():
    board = Board(moves="000 100 001 101 002 102")
    for side in "X", "random":
        env = environment(side=side, fair=True)
        assert Board.from_planes(env.reset(options={"fen": board.fen()})[0]) == board
        assert env.step(3)[1:3] == (1, True)
    with pytest.raises(ValueError, match="no option 'level'"):
        env.reset(options={"level": 1})
    with pytest.raises(ValueError, match="is over"):
        env.reset(options={"fen": board.after("003").fen()})
    with pytest.raises(ValueError, match="ends before O has a move"):
        environment(level=10, side="O").reset(options={"fen": board.fen()})
