import io
import json
import subprocess
import sys
import time
import urllib.request

import pytest
from support import PATIENCE, PROGRAM, as_engine, json_lines, python, run

import qubic
from qubic import Board

FIRST = "qubic.serve(lambda board: print('hm') or board.legal_moves()[0], 'A\\nB')"


@pytest.fixture
def command(tmp_path):
    def saved(code):
        script = tmp_path / f"agent {len(list(tmp_path.iterdir()))}.py"
        script.write_text(f"import qubic; {code}")
        return as_engine(sys.executable, script)

    return saved


def test_the_dialogue():
    script = [
        ("ugi", "id name A B", "id author unknown", "ugiok"),
        ("uci", "id name A B", "id author unknown", "uciok"),
        ("position startpos moves 000 001",),
        ("query p1turn", "response true"),
        ("isready", "readyok"),
        ("go movetime 5", "bestmove 002"),
        ("go infinite",),
        ("query p1turn", "response true"),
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


def test_only_replies_reach_stdout():
    code = """
import ctypes, logging, os, subprocess, sys
logging.basicConfig(stream=sys.stdout)
def agent(board):
    logging.warning("logged")
    os.write(1, b"written")
    subprocess.run([sys.executable, "-c", "print('child', len(open(0).read()))"])
    if os.name != "nt": ctypes.CDLL(None).printf(b"native")
    return 0
qubic.serve(agent, author="Me")
print("after")
"""
    done = python(code, "uci\ngo\n")
    replies = "id name agent\nid author Me\nuciok\nbestmove 000\n"
    assert done.stdout == replies + "after\n", done.stderr
    assert all(word in done.stderr for word in ("logged", "written", "child 0"))


def test_isready_does_not_wait_for_the_agent(monkeypatch):
    def agent(board):
        deadline = time.monotonic() + PATIENCE
        while replies.getvalue().count("readyok") < 2 and time.monotonic() < deadline:
            time.sleep(0.01)
        return [3, 0, 3]

    replies, commands = io.StringIO(), io.BytesIO(b"go\nisready\nisready\n")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(commands))
    monkeypatch.setattr(sys, "stdout", replies)
    qubic.serve(agent)
    assert replies.getvalue() == "readyok\nreadyok\nbestmove 303\n"


def test_a_crash_ends_the_program_while_its_input_is_open():
    words = [sys.executable, "-c", "import qubic; qubic.serve(lambda board: 1 / 0)"]
    with subprocess.Popen(
        words, stdin=subprocess.PIPE, stderr=subprocess.PIPE
    ) as agent:
        agent.stdin.write(b"go\n")
        agent.stdin.flush()
        assert agent.wait(PATIENCE) == 1
        assert b"ZeroDivisionError" in agent.stderr.read().splitlines()[-1]


def test_a_closure_gets_the_grade_of_the_command(command):
    seen = []

    def agent(board):
        seen.append(board)
        return (board.wins() or board.legal_moves())[0]

    report = qubic.grade(agent, positions=12, games=4, seed=3, name="A")
    served = command("qubic.serve(lambda b: (b.wins() or b.legal_moves())[0], 'A')")
    options = "--positions", 12, "--games", 4, "--seed", 3
    [expected] = json_lines("grade", "--engine", served, *options)
    assert {**report, "command": served} == expected
    assert report["complete"]
    assert len(seen) > 12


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
def test_a_match_says_what_a_faulty_agent_did(command, move, forfeit, cause):
    faulty = command(f"qubic.serve(lambda board: {move})")
    options = "--games", 1, "--nodes", 100, "--no-save"
    done = run(
        PROGRAM, "match", "--engine", faulty, "--engine", as_engine(PROGRAM), *options
    )
    assert forfeit in done.stderr
    assert cause in done.stderr


def test_two_agents_finish_a_match(command):
    other = command("qubic.serve(qubic.Engine(level=2).play)")
    engines = "--engine", command(FIRST), "--engine", other
    [standing] = json_lines("match", *engines, "--games", 4, "--depth", 1, "--no-save")
    assert (standing["games"], standing["forfeits"]) == (4, 0)


def test_the_browser_board_gets_the_agents_move(command):
    arguments = "gui", "--no-open", "--port", "0", "--engine", command(FIRST)
    question = {"start": Board().fen(), "moves": ["000"], "task": "play"}
    body = json.dumps({**question, "milliseconds": 1000}).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.PIPE) as server:
        try:
            address = server.stdout.readline().decode().split()[-1].rstrip("/")
            with direct.open(f"{address}/api/think", body, PATIENCE) as response:
                report = json.loads(response.read().strip().splitlines()[-1])
        finally:
            server.terminate()
    assert report["best"] == "001"
