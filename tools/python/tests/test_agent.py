import json
import shlex
import subprocess
import sys
import urllib.request

import pytest
from support import PATIENCE, PROGRAM, json_lines, python, run

from qubic import Board

FIRST = "qubic.serve(lambda board: print('hm') or board.legal_moves()[0], 'A\\nB')"


def command(code):
    return shlex.join([sys.executable, "-c", f"import qubic; {code}"])


def test_the_dialogue():
    script = [
        ("ugi", "id name A B", "ugiok"),
        ("uci", "id name A B", "uciok"),
        ("position startpos moves 000 001",),
        ("query p1turn", "response true"),
        ("go movetime 5", "bestmove 002"),
        ("go infinite",),
        ("isready", "readyok"),
        ("stop", "bestmove 002"),
        ("position startpos moves 000 100 001 101 002 102 003",),
        ("go", "bestmove (none)"),
        ("setoption name Hash value 1", "info string error: an agent has no options"),
        ("uginewgame",),
        ("go ponder", "bestmove 000"),
    ]
    done = python(FIRST, "\r\n".join(step[0] for step in script))
    assert done.stdout.splitlines() == [line for step in script for line in step[1:]]
    assert (done.returncode, done.stderr) == (0, "hm\n" * 3)


def test_no_move_is_given_for_a_stale_board():
    lines = python(FIRST, "position fen XO\ngo\nquit\nisready\n").stdout.splitlines()
    assert [line.startswith("info string error") for line in lines[:2]] == [True] * 2
    assert lines[2:] == ["bestmove (none)"]


@pytest.mark.parametrize(
    ("move", "forfeit", "cause"),
    [
        ("1 / 0", "crash", "ZeroDivisionError"),
        ("None", "crash", "the agent returned None"),
        ("(board.moves or [0])[-1]", "illegal", "already taken"),
    ],
)
def test_a_match_says_what_a_faulty_agent_did(move, forfeit, cause):
    faulty = command(f"qubic.serve(lambda board: {move})")
    options = "--games", 1, "--nodes", 100, "--no-save"
    done = run(PROGRAM, "match", "--engine", faulty, "--engine", PROGRAM, *options)
    assert forfeit in done.stderr
    assert cause in done.stderr


def test_two_agents_finish_a_match():
    other = command("qubic.serve(qubic.Engine(level=2).play)")
    engines = "--engine", command(FIRST), "--engine", other
    [standing] = json_lines("match", *engines, "--games", 4, "--depth", 1, "--no-save")
    assert (standing["games"], standing["forfeits"]) == (4, 0)


def test_the_browser_board_gets_the_agents_move():
    arguments = "gui", "--no-open", "--port", "0", "--engine", command(FIRST)
    question = {"start": Board().fen(), "moves": ["000"], "task": "play"}
    body = json.dumps({**question, "milliseconds": 1000}).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.PIPE) as server:
        try:
            address = server.stdout.readline().decode().split()[-1].rstrip("/")
            with direct.open(f"{address}/api/think", body, PATIENCE) as response:
                thought = json.loads(response.read().strip().splitlines()[-1])
        finally:
            server.terminate()
    assert (thought["best"], thought["done"]) == ("001", True)
