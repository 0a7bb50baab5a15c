"""Interrupts, threads, forks and bad arguments."""

import contextlib
import os
import random
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import POSITIONS, example, python, suite

import qubic
from qubic import Board, Engine, Solver

# Each of these takes far longer than CTRL_C waits, since it has no opening table.
ENDLESS = [
    "qubic.Solver(book=False).solve(qubic.Board()).distance",
    "qubic.Solver(threads=2, book=False).move_distances(qubic.Board())",
    "qubic.Engine(book=False).analyze(qubic.Board(moves='001'), time=1e6, count=64)",
    "qubic.label([qubic.Board()] * 9999, distance=True, threads=1, book=False)",
    "qubic.label([qubic.Board()] * 9999, distance=True, threads=2, book=False)",
    "qubic.Board().rollouts(10**15)",
    "qubic.grade(lambda board: board.rollouts(10**15))",
    "qubic.grade(lambda board: board.legal_moves()[0], positions=10**5)",
    "qubic.positions(10**8)",
    "qubic.positions(plies=6)",
]
# Its value is found at once, and the distances of its moves take seconds.
SLOW_WIN = "X-----------O---/----------------/--X--O----------/---------------- X"
# This thread runs only if the search has released the GIL. It waits for work to
# be done rather than for the clock, so a busy machine changes nothing.
CTRL_C = """
import os, signal, threading, time
from qubic import Board  # Not to be interrupted while it loads.
signal.signal(signal.SIGINT, signal.default_int_handler)
def press(due=time.process_time() + 0.3):
    while time.process_time() < due: time.sleep(0.01)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=press, daemon=True).start()
"""


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_ends_a_search(call):
    done = python(f"{CTRL_C}try: {call}\nexcept KeyboardInterrupt: print('ended')")
    assert (done.stdout, done.stderr) == ("ended\n", "")


def test_ctrl_c_keeps_the_labels_so_far():
    done = python(f"""
boards = [{example("drawn").fen()!r}] + [{SLOW_WIN!r}] * 5
{CTRL_C}
try: qubic.label(boards, distance=True, threads=1, book=False)
except KeyboardInterrupt as interrupt: print(*interrupt.labels.value)
""")
    # The position in hand counts too, with what is known of it.
    assert done.stdout in ("0.0\n", "0.0 1.0\n"), done.stderr


def test_ctrl_c_ends_the_wait_for_a_busy_solver_and_exit_is_clean():
    done = python(f"""
import threading, time
solver = qubic.Solver(threads=2, book=False)
def search(): solver.move_distances(qubic.Board())
for _ in range(2): threading.Thread(target=search, daemon=True).start()
class SlowExit:
    def __del__(self, sleep=time.sleep): sleep(0.1)
time.slow_exit = SlowExit()
{CTRL_C}
try: search()
except KeyboardInterrupt: print("ended")
""")
    assert (done.returncode, done.stdout, done.stderr) == (0, "ended\n", "")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_a_solver_outlasts_ctrl_c_and_a_fork():
    done = python(f"""
solver = qubic.Solver(threads=2, book=False)
board = qubic.Board.from_file({str(POSITIONS / "boards/drawn.txt")!r})
{CTRL_C}
try: solver.move_distances(qubic.Board())
except KeyboardInterrupt: pass
child = os.fork()
os.write(1, solver.solve(board).value.encode() + b" ")
del solver
if child: print(os.wait()[1])
""")
    assert sorted(done.stdout.split()) == ["0", "draw", "draw"], done.stderr


def test_threads_may_share_every_object():
    solver, engine, shared = Solver(threads=2, hash_mb=1), Engine(hash_mb=1), Board()

    def work(case):
        fen, _ = case
        with contextlib.suppress(ValueError):
            shared.push(engine.play(shared, nodes=200))
        solver.solve(shared, nodes=100)
        with contextlib.suppress(IndexError):
            shared.pop()
        solver.clear()
        engine.clear()
        return solver.solve(Board(fen)).value

    cases = suite("end", 100)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, cases)) == [value for _, value in cases]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Board().push(64), ValueError, "from 0 to 63, not 64"),
        (lambda: Board().push(-1), ValueError, "from 0 to 63, not -1"),
        (lambda: Board().push(True), TypeError, "not bool"),
        (lambda: Board().push(1.0), TypeError, "not float"),
        (lambda: Board(b"x"), TypeError, "fen must be a str"),
        (lambda: Board().transformed(192), ValueError, "symmetry"),
        (lambda: Solver(threads=0), ValueError, "threads"),
        (lambda: Solver(threads="all"), ValueError, "auto"),
        (lambda: Solver(hash_mb=2**70), ValueError, "hash_mb"),
        (lambda: Solver().solve("000"), TypeError, "expected a Board"),
        (lambda: Solver().solve(Board(), float("nan")), ValueError, "time"),
        (lambda: Solver().solve(Board(), nodes=0), ValueError, "nodes"),
        (lambda: Engine(11), ValueError, "level must be from 0 to 10"),
        (lambda: Board().push([30]), ValueError, r"shape \(3,\), not \(1,\)"),
        (lambda: Board().push([0, 4, 0]), ValueError, "off the board"),
        (lambda: Board().rollouts(-1), ValueError, "count"),
        (lambda: qubic.positions(count=0), ValueError, "--count"),
        (lambda: qubic.positions(colour="red"), ValueError, "--colour"),
        (lambda: qubic.grade("agent"), TypeError, "function"),
        (lambda: qubic.serve("agent"), TypeError, "function"),
    ],
)
def test_bad_arguments_are_named(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
def test_too_large_a_table_is_a_memory_error():
    done = python("""
import resource
resource.setrlimit(resource.RLIMIT_AS, (2**36, 2**36))
big = {"hash_mb": 2**20}
for call in qubic.Solver, qubic.Engine, lambda **o: qubic.label([qubic.Board()], **o):
    try: call(**big)
    except MemoryError as error: print(error)
""")
    assert done.stdout.count("cannot allocate") == 3, done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the address space")
def test_no_lack_of_memory_ends_the_interpreter():
    done = python(f"""
import os, resource
board = qubic.Board({SLOW_WIN!r})
for spare in range(0, 60, 2):
    if os.fork() == 0:
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + spare * 2**20,) * 2)
        try:
            qubic.Solver(2, 4, False).move_values(board, nodes=2000)
            qubic.Engine(10, 2, 4, False).play(board, nodes=2000)
        except MemoryError: os._exit(1)
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
""")
    statuses = done.stdout.split()
    assert (statuses[0], set(statuses) - {"0", "1"}, done.stderr) == ("1", set(), "")


def test_odd_input_gives_an_answer_or_an_exception():
    chance = random.Random(1)
    fen = example("drawn").fen()
    odd = [None, -1, 2**64, float("inf"), "", "\0", "\udcff", "9" * 5000, b"\xff"]
    odd += [(), (1,), [[]], np.zeros(3), Board.__new__(Board), object()]
    for _ in range(300):
        at = chance.randrange(len(fen))
        odd.append(fen[:at] + chance.choice("XO-/ \n#é0") + fen[at + 1 :])
    solver, engine = Solver(hash_mb=1), Engine(hash_mb=1)
    calls = [
        Board,
        Board.from_text,
        Board.from_planes,
        lambda value: Board().push(value),
        lambda value: Board().__setstate__((1, value, value)),
        lambda value: solver.solve(value, nodes=50),
        lambda value: solver.solve(Board(value), nodes=50).distance,
        lambda value: engine.play(Board(value), nodes=50),
        lambda value: qubic.label([value], nodes=50, hash_mb=1),
    ]
    refused = 0
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", qubic.InputWarning)
        for value in odd:
            for call in calls:
                try:
                    call(value)
                except (ValueError, TypeError, AttributeError):
                    refused += 1
    assert 0 < refused < len(odd) * len(calls)
