"""The installed package, and the code in its manual."""

import ast
import doctest
import os
import re
import sys
from pathlib import Path

import pytest
from support import POSITIONS, PROGRAM, ROOT, run

import qubic

INSTALLED = Path(qubic.__file__).parent


def test_it_is_installed_whole():
    source = ROOT / "tools/python/qubic"
    assert source != INSTALLED.resolve()
    for file in [*source.glob("*.py*"), source / "py.typed"]:
        assert (INSTALLED / file.name).read_bytes() == file.read_bytes()
    assert qubic.__version__ in run(PROGRAM, "--version").stdout


def test_the_stub_names_what_the_module_has():
    def compare(stub, actual):
        names = {getattr(node, "target", node) for node in stub.body}
        names = {getattr(n, "id", None) or getattr(n, "name", "_") for n in names}
        assert public(names) == public(dir(actual))
        for node in stub.body:
            if isinstance(node, ast.ClassDef):
                compare(node, getattr(actual, node.name))

    def public(names):
        return {name for name in names if not name.startswith("_")}

    compare(ast.parse((INSTALLED / "_core.pyi").read_text()), qubic._core)


def blocks(language):
    manual = (ROOT / "docs/python.md").read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", manual, re.DOTALL | re.MULTILINE)


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs one of the manual's commands, in what looks like a checkout."""
    (tmp_path / "tools").mkdir()
    (tmp_path / "tools/qubic").symlink_to(PROGRAM)
    (tmp_path / "positions").symlink_to(POSITIONS)
    [agent] = blocks("python")
    assert len(agent.splitlines()) <= 20
    (tmp_path / "agent.py").write_text(agent)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)

    def run_command(name, options=""):
        [line] = re.findall(f"tools/qubic {name} .*", "".join(blocks("sh")))
        done = run("sh", "-c", f"{line} {options}")
        assert done.returncode == 0, done.stderr
        return done

    return run_command


def test_the_manuals_agent_is_graded(shell):
    done = shell("grade", "--positions 60 --games 4")
    assert "warning" not in done.stderr
    assert re.search(r"^win +10 of 10", done.stdout, re.MULTILINE)
    assert float(re.search(r"Level: (\S+)", done.stdout)[1]) > 1


def test_the_manuals_advice_mends_the_agent(shell):
    agent = Path("agent.py")
    agent.write_text(agent.read_text().replace("forks()", "sequence()[:1]"))
    done = shell("grade", "--positions 60 --games 0")
    assert re.search(r"^sequence +10 of 10", done.stdout, re.MULTILINE)


def test_the_manuals_agent_plays_a_match(shell):
    done = shell("match")
    assert "agent" in done.stdout
    assert len(list(Path("matches").glob("*/games/*"))) == 10


def test_the_manuals_sessions(shell):
    shell("positions")
    text = "\n".join(blocks("pycon"))
    sessions = doctest.DocTestParser().get_doctest(text, {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(sessions)
    assert (failed, attempted) == (0, text.count(">>> "))
