"""`grade` and `positions`, in this process."""

import sys

import pytest
from support import json_lines, python

import qubic
from qubic import Board, commands


def first(board):
    return board.legal_moves()[0]


def asked(**options):
    """The report on the exam, and its boards."""
    seen = []
    report = qubic.grade(lambda b: seen.append(b) or first(b), games=0, **options)
    return report, seen


def test_grade_passes_on_what_goes_wrong():
    with pytest.raises(ZeroDivisionError):
        qubic.grade(lambda board: 1 / 0, positions=1, games=0)
    with pytest.raises(ValueError, match="--games takes an even number"):
        qubic.grade(Board.legal_moves, games=3)
    with pytest.raises(ValueError, match=r"(?s)already taken.*giving up"):
        qubic.grade(lambda board: board.legal_mask().argmin(), positions=12, games=0)


@pytest.mark.parametrize("seed", [0, 1])
def test_the_exam_is_not_in_the_data_of_its_seed(seed):
    _, exam = asked(positions=12, seed=seed)
    for fewest in 6, 7:
        data = qubic.positions(500, seed, min_marks=fewest)
        assert not {b.canonical() for b in exam} & {b.canonical() for b in data}


def test_a_second_grade_keeps_the_exam_and_says_the_same():
    with pytest.raises(ZeroDivisionError):
        qubic.grade(lambda board: 1 / 0, positions=6, games=0, seed=77)
    assert not commands._drawn_exam(6, 77)
    before = asked(positions=6, seed=77)
    assert asked(positions=6, seed=77) == before
    # Were it drawn again, the order would come back.
    [kept] = commands._drawn_exam(6, 77)
    kept[:] = kept[::-1].copy()
    assert asked(positions=6, seed=77)[1] == before[1][::-1]


def test_own_positions_are_graded_as_drawn_ones_are():
    report, boards = asked(positions=12)
    assert asked(positions=boards) == (report, boards)
    assert asked(positions=qubic.planes(boards)) == (report, boards)


def test_own_positions_that_show_nothing_are_left_out_aloud():
    lost = Board(moves="001 100 002 113 010 231 020 322 000")
    won = Board(moves="000 100 001 101 002 102")
    with pytest.warns(qubic.InputWarning, match="only 1 .* 1 finished, 1 lost"):
        report, seen = asked(positions=[won.after("003"), lost, won])
    assert (report["won"]["positions"], seen) == (1, [won])
    with pytest.raises(ValueError, match=r"none of the positions .* 1 lost"):
        asked(positions=[lost])


def test_the_games_are_saved_for_review(tmp_path):
    qubic.grade(first, positions=0, games=4, name="A", out=tmp_path)
    lines = json_lines("review", tmp_path / "level-10", "--nodes", 10)
    assert "'player': 'A', 'games': 4" in str(lines)
    with pytest.raises(ValueError, match="not empty"):
        qubic.grade(first, positions=0, games=4, out=tmp_path)


def test_positions_writes_its_files(tmp_path):
    [board] = qubic.positions(1, theme="win", out=tmp_path)
    assert Board.from_file(tmp_path / "1.txt") == board


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGCHLD")
def test_errors_arrive_while_sigchld_is_ignored():
    done = python("""
import signal
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
try: qubic.positions(count=0)
except ValueError as error: print(error)
""")
    assert "--count" in done.stdout


def test_a_search_for_what_hardly_exists_gives_up():
    with pytest.raises(ValueError, match="made 0 of 100 positions"):
        qubic.positions(theme="win", max_marks=5)
