import numpy as np
import pytest
from support import BOTH_WIN, PROGRAM, example, json_lines, random_board, run

import qubic
from qubic import Board

NUMBERS = {"win": 1, "draw": 0, "loss": -1, "unknown": np.nan}


def test_planes():
    planes = Board(moves="012 303 111").planes()
    assert (planes.shape, planes.dtype) == ((3, 4, 4, 4), np.float32)
    assert np.argwhere(planes).tolist() == [[0, 3, 0, 3], [1, 0, 1, 2], [1, 1, 1, 1]]
    assert Board().planes(bool)[2].all()
    boards = [random_board(seed, seed) for seed in range(30)]
    assert [Board.from_planes(one) for one in qubic.planes(boards)] == boards
    assert Board.from_planes(np.asfortranarray(boards[9].planes())) == boards[9]


def test_bad_planes():
    ones, half = np.ones((3, 4, 4, 4)), Board().planes()
    half[2, 0] = 0
    for planes, cause in [
        (ones[:2], "shape"),
        (ones * np.nan, "0 and 1"),
        (ones * 2, "0 and 1"),
        (ones, "both sides have a mark on 000"),
        (half, "last plane"),
    ]:
        with pytest.raises(ValueError, match=f"position 1: .*{cause}"):
            qubic.label([Board(), planes], nodes=1)


@pytest.mark.parametrize("threads", [1, 3])
def test_labels_are_those_of_the_command(threads):
    text = run(PROGRAM, "positions", "--count", 60).stdout
    lines = json_lines("solve", "--moves", "--distance", "--nodes", 1500, text=text)
    inputs = qubic.planes(text.splitlines())
    labels = qubic.label(inputs, nodes=1500, distance=True, threads=threads)
    assert len(labels) == 60
    assert np.isnan(labels.move_values[labels.legal]).any()
    assert np.isnan(labels.move_values[~labels.legal]).all()
    for row, line in enumerate(lines):
        cells = [qubic.cell_number(move["move"]) for move in line["moves"]]
        assert np.flatnonzero(labels.legal[row]).tolist() == cells
        for array, key in [
            (labels.move_values, "value"),
            (labels.move_at_least, "at_least"),
            (labels.move_at_most, "at_most"),
        ]:
            expected = [NUMBERS[move[key]] for move in line["moves"]]
            np.testing.assert_array_equal(array[row, cells], expected)
        distances = [entry["distance"] for entry in [line, *line["moves"]]]
        np.testing.assert_array_equal(
            [labels.distance[row], *labels.move_distances[row, cells]],
            np.array(distances, float),
        )
        np.testing.assert_equal(labels.value[row], NUMBERS[line["value"]])
        assert [*qubic.CELLS, None][labels.move[row]] == line["move"]


def test_labels_move_with_a_symmetry():
    board = example("quiet-win")
    row, expected = qubic.label([board, board.transformed(77)]).move_values
    image = np.empty(64)
    image[qubic.SYMMETRIES[77], ...] = row
    np.testing.assert_array_equal(image, expected)


def test_a_list_in_any_form(tmp_path):
    boards = [random_board(seed) for seed in range(3)]
    text = "\ufeff# A suite\r\n\r\n" + "".join(f"{b.fen()} win\r\n" for b in boards)
    path = tmp_path / "é.txt"
    path.write_bytes(text.encode("utf-16-le"))
    mixed = [boards[0].fen(), boards[1], boards[2].planes()]
    with path.open("rb") as binary, path.open(encoding="utf-16-le") as decoded:
        for form in text, text.splitlines(True)[2:], path, str(path), binary, decoded:
            np.testing.assert_array_equal(qubic.planes(form), qubic.planes(boards))
    np.testing.assert_array_equal(qubic.planes(mixed), qubic.planes(boards))
    with pytest.raises(ValueError, match="position 2: <item>:1:1: "):
        qubic.planes([Board(), Board().fen(), "XO"])
    with pytest.warns(qubic.InputWarning, match="position 1: ") as caught:
        qubic.planes([Board(), Board().fen().replace("---", "XXX", 1)])
    assert caught[0].filename == __file__
    with pytest.raises(FileNotFoundError):
        qubic.label("missing.txt")


@pytest.mark.parametrize("item", ["", " ", "# c", "id,position", "startpos\nstartpos"])
def test_an_item_gives_one_row_or_raises(item):
    with pytest.raises(ValueError, match=r"position 1: .* an item needs one"):
        qubic.planes(["startpos", item, "startpos"])


def test_no_list_is_empty_in_silence():
    with pytest.raises(TypeError, match="mapping"):
        qubic.label({"position": [Board().fen()]})
    with pytest.warns(qubic.InputWarning, match="has no position"):
        assert len(qubic.planes("id,position\n")) == 0


def test_moves_after_a_position_are_played():
    played = qubic.planes([Board(moves="000 111")])
    np.testing.assert_array_equal(qubic.planes(["startpos moves 000 111"]), played)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("id,fen,value\n", "7,{},win\n"),
        ('"position";"note"\r\n', '"{}";"a, b"\r\n'),
        ("", "{};\n"),
        ("", '{{"line": 1, "position": "{}"}}\n'),
    ],
)
def test_tables_are_read_as_the_commands_read_them(header, row, tmp_path):
    boards = [random_board(seed, 30) for seed in range(3)]
    text = header + "".join(row.format(board.fen()) for board in boards)
    path = tmp_path / "list.txt"
    path.write_bytes(text.encode())
    values = [NUMBERS[line["value"]] for line in json_lines("solve", path)]
    for form in text, text.splitlines()[-3:], path:
        np.testing.assert_array_equal(qubic.planes(form), qubic.planes(boards))
        assert qubic.label(form, hash_mb=1).value.tolist() == values


def test_positions_are_those_of_the_command():
    options = "--count", 5, "--seed", 2, "--theme", "block", "--max-marks", 12
    boards = qubic.positions(count=5, seed=2, theme="block", max_marks=12)
    printed = run(PROGRAM, "positions", *options).stdout
    assert [board.fen() for board in boards] == printed.splitlines()
    mixed = qubic.positions(4, theme=["win", "force"], pure=True)
    assert sorted(bool(board.wins()) for board in mixed) == [False, False, True, True]
    assert (len(qubic.positions()), len(qubic.positions(plies=2))) == (100, 35)


def test_a_game_to_replay_keeps_its_moves():
    options = "--count", 4, "--theme", "game"
    printed = run(PROGRAM, "positions", *options).stdout.splitlines()
    with pytest.warns(qubic.InputWarning, match="ignored"):
        games = [qubic.Board.from_text(line).moves for line in printed]
    assert [board.moves for board in qubic.positions(4, theme="game")] == games


def test_edges_of_a_batch():
    assert qubic.label([]).move_values.shape == (0, 64)
    assert qubic.planes([]).shape == (0, 3, 4, 4, 4)
    over = qubic.label(iter([random_board(1, 64)]))
    assert (over.value[0], over.move[0], over.legal.any()) == (-1, -1, False)
    with pytest.raises(ValueError, match="position 1: both sides have a line"):
        qubic.label([Board(), BOTH_WIN])
    with pytest.raises(TypeError, match="in a list"):
        qubic.label(Board().fen())
