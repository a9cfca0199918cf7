import ast
import subprocess
import sys
from pathlib import Path

import pytest

import goeval


@pytest.mark.parametrize("name", goeval.__all__)
@pytest.mark.slow
def test_each_public_name_can_be_the_first_one_used(name):
    subprocess.run([sys.executable, "-c", f"from goeval import {name}"], check=True)


def test_other_names_are_not_made_up():
    assert set(goeval.__all__) <= set(dir(goeval))
    assert not hasattr(goeval, "Layout")


def test_type_checkers_see_the_same_names():
    nodes = ast.walk(ast.parse(Path(goeval.__file__).read_text()))
    assert {node.asname for node in nodes if isinstance(node, ast.alias)} == {*goeval.__all__, None}


@pytest.mark.slow
def test_the_build_works_where_processes_do_not_start_by_a_fork(tmp_path):
    """As on Python 3.14."""
    pytest.importorskip("Cython")
    core = tmp_path / "ext" / "goeval" / "_core"
    core.mkdir(parents=True)
    for name in "ab":
        (core / f"{name}.pyx").write_text("pass")
    start = "import multiprocessing; multiprocessing.set_start_method('forkserver', force=True)\n"
    setup = (Path(__file__).parents[1] / "setup.py").read_text()
    (tmp_path / "setup.py").write_text(start + setup)
    subprocess.run([sys.executable, "setup.py", "--name"], cwd=tmp_path, check=True, timeout=60)
    assert len(list(tmp_path.rglob("*.c"))) == 2
