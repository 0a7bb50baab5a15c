"""Files and pickles are left whole."""

import os
import pickle
import sys

import pytest
from support import python

from qubic import Board, Games

posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX files")


@posix
def test_a_failed_save_leaves_the_old_game(tmp_path):
    path = tmp_path / "game.txt"
    Board(moves="000").save(path)
    done = python(f"""
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
try: qubic.Board(moves="111").save({str(path)!r})
except OSError as error: print(error.filename)
""")
    assert done.stdout == f"{path}\n"
    assert (Board.from_file(path).moves, list(tmp_path.iterdir())) == (["000"], [path])


@posix
def test_a_save_keeps_links_and_permissions(tmp_path):
    link, path = tmp_path / "link", tmp_path / "game.txt"
    link.symlink_to(path.name)
    Board(moves="000").save(link)
    path.chmod(0o640)
    Board(moves="111").save(link)
    assert (link.is_symlink(), Board.from_file(path).moves) == (True, ["111"])
    assert path.stat().st_mode & 0o777 == 0o640
    Board().save(os.devnull)
    with pytest.raises(FileNotFoundError, match="missing/game"):
        Board().save(tmp_path / "missing/game.txt")


def test_games_do_not_write_into_the_buffers_of_their_pickle():
    buffers = []
    pickled = pickle.dumps(Games(2), 5, buffer_callback=buffers.append)
    lent = [bytes(buffer) for buffer in buffers]
    games = pickle.loads(pickled, buffers=lent)
    games.step([1, 2])
    assert games.board(1).moves == ["002"]
    assert lent == [bytes(buffer) for buffer in buffers]
