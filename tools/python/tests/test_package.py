"""The installed package, and its command."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import PATIENCE, PROGRAM, ROOT, python, run

import qubic

INSTALLED = Path(qubic.__file__).parent
MODULE = sys.executable, "-m", "qubic"


def test_it_is_installed_whole():
    source = ROOT / "tools/python/qubic"
    assert source != INSTALLED.resolve()
    for file in [*source.glob("*.py*"), source / "py.typed"]:
        assert (INSTALLED / file.name).read_bytes() == file.read_bytes()
    assert qubic.__version__ in run(PROGRAM, "--version").stdout


def test_names_load_when_they_are_first_used():
    done = python("import sys; print('numpy' in sys.modules); from qubic import *")
    assert (done.stdout, done.stderr) == ("False\n", "")
    assert not hasattr(qubic, "missing")


@pytest.mark.parametrize(
    "words", [["solve"], ["verify", "--help"], ["replay", 'no "such" é'], ["--bad"]]
)
def test_the_module_is_the_program(words):
    text = qubic.Board().fen()
    direct, done = run(PROGRAM, *words, text=text), run(*MODULE, *words, text=text)
    assert (done.returncode, done.stderr) == (direct.returncode, direct.stderr)
    assert done.stdout.split()[:3] == direct.stdout.split()[:3]
    assert done.stdout or done.stderr


def test_the_module_ends_as_the_program_does_when_its_reader_leaves():
    def ending(*command):
        words = [*command, "positions", "--count", "1000000"]
        with subprocess.Popen(
            words, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as process:
            assert len(process.stdout.readline().split()) == 2
            process.stdout.close()
            return process.stderr.read(), process.wait(PATIENCE)

    assert ending(*MODULE) == ending(PROGRAM)


@pytest.mark.skipif(os.name == "nt", reason="Ctrl-C would reach the whole console")
def test_the_module_leaves_ctrl_c_to_the_program():
    words = [*MODULE, "positions", "--count", "1000000"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, messages = process.communicate(timeout=PATIENCE)
    assert process.returncode in (130, -signal.SIGINT)
    assert b"Traceback" not in messages


def test_the_compiled_parts_may_be_in_another_folder(tmp_path):
    """As after `pip install -e`, where the package has two."""
    built = PROGRAM.parent
    (tmp_path / "qubic").mkdir()
    for file in built.glob("*.py"):
        (tmp_path / "qubic" / file.name).write_bytes(file.read_bytes())
    code = f"""
import qubic
qubic.__path__.append({str(built)!r})
from qubic.__main__ import PROGRAM
print(qubic.__file__, PROGRAM, qubic.Board().turn)
"""
    done = run(sys.executable, "-c", code, cwd=tmp_path)
    assert done.stdout == f"{tmp_path / 'qubic/__init__.py'} {PROGRAM} X\n"
