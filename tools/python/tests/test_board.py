import copy
import pickle

import numpy as np
import pytest
from support import BOTH_WIN, POSITIONS, PROGRAM, example, random_board, run, suite

import qubic
from qubic import Board


@pytest.mark.parametrize(
    "cell",
    [
        "312",
        "3 1 2",
        "(3,1,2)",
        (3, 1, 2),
        [3, 1, 2],
        np.array([3, 1, 2]),
        54,
        np.array(54),
        np.int8(54),
    ],
)
def test_a_cell_has_many_forms(cell):
    board = Board()
    board.push(cell)
    assert (board.turn, board.mark_at(cell), board.mark_at(0)) == ("O", "X", None)
    assert board.legal_moves() == [name for name in qubic.CELLS if name != "312"]
    assert board.legal_cells() == [number for number in range(64) if number != 54]
    assert np.flatnonzero(board.legal_mask()).tolist() == board.legal_cells()
    assert board.pop() == "312"
    assert board == Board()
    with pytest.raises(IndexError):
        board.pop()


@pytest.mark.parametrize("move", ["000", "400", "pass"])
def test_an_illegal_move_has_the_message_of_the_command_line(move):
    board = Board(moves=["000"])
    with pytest.raises(ValueError, match=move) as refusal:
        board.push(move)
    said = run(PROGRAM, text=f"position startpos moves 000 {move}\n").stdout
    assert f"{'error' if move == 'pass' else 'warning'}: {refusal.value}" in said
    assert board.moves == ["000"]


@pytest.mark.parametrize("fen", ["", "XO", Board().fen().replace("X", "x")])
def test_bad_notation_has_the_message_of_the_command_line(fen):
    with pytest.raises(ValueError, match="<fen>") as refusal:
        Board(fen)
    said = run(PROGRAM, "analyze", "win", "--fen", fen).stderr
    assert said == f"{refusal.value}\n"


@pytest.mark.parametrize(
    ("name", "result"), [("x-wins", "x_wins"), ("o-wins", "o_wins"), ("draw", "draw")]
)
def test_results(name, result):
    board = Board.from_file(POSITIONS / "games" / f"{name}.txt")
    assert (board.result(), board.is_game_over()) == (result, True)
    assert board.legal_moves() == board.wins() == board.sequence() == []
    assert board.legal_mask().tolist() == [False] * 64
    with pytest.raises(ValueError, match="after the end"):
        board.push(0)
    board.pop()
    assert (board.result(), board.is_game_over()) == (None, False)


def test_two_lines_are_no_result():
    with pytest.raises(ValueError, match="both sides have a line"):
        Board(BOTH_WIN).result()


def test_queries():
    assert example("win-at-once").wins() == ["003"]
    assert example("win-at-once").blocks() == ["102"]
    assert Board.from_file(POSITIONS / "board.txt").forks() == ["021"]
    for fen, length in suite("sequences", 200):
        moves = Board(fen).sequence()
        assert (len(moves) + 1) // 2 == int(length)
        assert Board(fen, moves).is_game_over() == bool(moves)


def test_equality_is_of_positions():
    one, other = Board(moves="000 111 222"), Board(moves="222 111 000")
    assert len({one, other, Board(one.fen())}) == 1
    assert Board() != Board(Board().fen().replace("X", "O"))
    assert one != one.fen()
    assert eval(repr(one)) == one


CLONES = [Board.copy, copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]


class Slotted(Board):
    __slots__ = ("unset", "visits")


class Annotated(Slotted):
    def __init__(self, notes):
        super().__init__(moves="000")
        self.notes, self.visits = notes, 7


@pytest.mark.parametrize("clone", [*CLONES, lambda board: board.transformed(0)])
def test_a_subclass_keeps_its_attributes(clone):
    twin = clone(Annotated(["good"])).after("111")
    assert (type(twin), twin.notes, twin.visits) == (Annotated, ["good"], 7)
    assert twin.moves == ["000", "111"]
    assert not hasattr(twin, "unset")


@pytest.mark.parametrize("clone", CLONES)
def test_copies_keep_the_moves_and_are_independent(clone):
    board = example("drawn").after("001")
    twin = clone(board)
    assert twin == board
    assert twin.pop() == "001"
    assert twin == board.root() == example("drawn")
    assert board.moves == ["001"]


def test_pickles_have_a_version():
    stored = (
        b"\x80\x02cqubic.board\nBoard\n)\x81(I1\nV"
        + b"/".join([b"-" * 16] * 4)
        + b" O\n(V303\nV111\nltb."
    )
    board = pickle.loads(stored)
    assert (board.moves, board.mark_at("303")) == (["303", "111"], "O")
    with pytest.raises(ValueError, match="version 3"):
        pickle.loads(stored.replace(b"I1", b"I3"))
    with pytest.raises(ValueError, match="already taken"):
        pickle.loads(stored.replace(b"V111", b"V303"))


def test_symmetries_keep_the_lines():
    lines = {frozenset(line) for line in qubic.LINES}
    assert (len(lines), len(set(qubic.SYMMETRIES))) == (76, 192)
    assert [tuple(qubic.CELLS[n] for n in row) for row in qubic.LINE_CELLS] == list(
        qubic.LINES
    )
    for s in range(192):
        images = {frozenset(qubic.map_cell(s, c) for c in line) for line in lines}
        assert images == lines
        assert qubic.unmap_cell(s, qubic.map_cell(s, "012")) == "012"


def test_images_share_one_canonical_form():
    board = random_board(1)
    images = board.symmetries()
    assert len(set(images)) == 192
    assert {image.canonical() for image in images} == {board.canonical()}
    assert images[77].moves == [qubic.map_cell(77, move) for move in board.moves]
    first = [Board().after(cell) for cell in qubic.CELLS]
    second = [one.after(cell) for one in first for cell in one.legal_moves()]
    assert len({one.canonical() for one in first}) == 2
    assert len({two.canonical() for two in second}) == 35


def test_files_round_trip(tmp_path):
    for board in Board(), random_board(2), example("drawn").after("001"):
        board.save(tmp_path / "game.txt")
        read = Board.from_file(tmp_path / "game.txt")
        assert (read.root(), read.moves) == (board.root(), board.moves)
        assert Board.from_text(board.board_text()) == board
    with pytest.raises(FileNotFoundError):
        Board.from_file(tmp_path / "missing.txt")


def test_files_warn_as_the_command_line_does():
    path = POSITIONS / "games" / "ignored-moves.txt"
    with pytest.warns(qubic.InputWarning) as caught:
        assert Board.from_file(path).result() == "x_wins"
    said = run(PROGRAM, "replay", path).stderr
    assert [str(warning.message) for warning in caught] == said.splitlines()
    assert caught[0].filename == __file__
    with pytest.raises(ValueError, match="off the board"):
        Board.from_file(path, strict=True)


def test_reading_options():
    assert Board.from_text("4 4 4\n1 1 1", one_based=True).moves == ["333", "000"]
    dotted = Board().fen().replace("-", ".")
    assert Board(dotted, lenient=True) == Board.from_text(dotted, lenient=True)
