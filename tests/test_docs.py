"""The examples in the README and in docs/ are run, in a folder that holds sgf_samples/."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(pycon|console)\n(.*?)^```", re.M | re.S)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def check_console(block):
    """Each `$ command` must print what follows it, stdout and stderr together."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        shown = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path, "COLUMNS": "100", "PYTHONUNBUFFERED": "1"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        report = f"$ {command}\n{shown.stdout}"
        assert doctest.OutputChecker().check_output(expected, shown.stdout, FLAGS), report
        assert shown.returncode == 0 or "goeval: " in expected, report


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))],
    ids=lambda page: page.name,
)
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sgf_samples", tmp_path / "sgf_samples")
    monkeypatch.chdir(tmp_path)
    text = page.read_text("utf-8")
    names = {"__name__": "__main__"}  # later blocks of a page see what earlier ones defined
    for block in BLOCK.finditer(text):
        if block[1] == "console":
            check_console(block[2])
            continue
        line = text.count("\n", 0, block.start(2))
        test = doctest.DocTestParser().get_doctest(block[2], names, page.name, str(page), line)
        report = []
        runner = doctest.DocTestRunner(optionflags=FLAGS, verbose=False)
        result = runner.run(test, out=report.append, clear_globs=False)
        assert not result.failed, "".join(report)
        names = test.globs
