import ctypes
import json
import math
import os
import shlex
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

import goeval
from goeval import Board, GoevalError

SAMPLE = Path(__file__).parents[2] / "sgf_samples" / "square-four.sgf"

LIBERTIES_IN_C = """
#include <stdint.h>
static int visit(const uint8_t *points, int stride, int p, int colour, char *seen) {
    if (seen[p] || (points[p] != colour && points[p] != 0)) return 0;
    seen[p] = 1;
    if (points[p] == 0) return 1;
    return visit(points, stride, p - 1, colour, seen) + visit(points, stride, p + 1, colour, seen)
        + visit(points, stride, p - stride, colour, seen)
        + visit(points, stride, p + stride, colour, seen);
}
double liberties(const uint8_t *points, int stride, int rows, int columns,
                 int row, int column, int to_play) {
    char seen[4096] = {0};
    int p = row * stride + column;
    return visit(points, stride, p, points[p], seen + stride);
}
double arguments(const uint8_t *points, int stride, int rows, int columns,
                 int row, int column, int to_play) {
    return rows * 10000 + columns * 1000 + row * 100 + column * 10 + to_play;
}
"""


@pytest.fixture
def board():
    return goeval.load(SAMPLE).board()


@pytest.fixture
def stone(board):
    return next(string for string in board.strings() if string.colour == "b").stones[0]


def count_liberties(board, point):
    return len(board.string(point).liberties)


def test_a_callable_searches_like_the_built_in_it_copies(board, stone):
    assert goeval.search(board, stone, 4, count_liberties) == goeval.search(
        board, stone, 4, "liberties"
    )


def test_a_callable_gets_a_board_of_its_own(board, stone):
    def vandal(position, point):
        score = count_liberties(position, point)
        position.setup(empty=position.string(point).stones)
        return score

    assert goeval.search(board, stone, 3, vandal) == goeval.search(board, stone, 3, "liberties")


def test_a_c_function_searches_like_the_built_in_it_copies(board, stone, tmp_path):
    (tmp_path / "plugin.c").write_text(LIBERTIES_IN_C)
    compiler = shlex.split(sysconfig.get_config_var("CC"))
    subprocess.run(
        [*compiler, "-shared", "-fPIC", "-o", "plugin.so", "plugin.c"], cwd=tmp_path, check=True
    )
    library = ctypes.CDLL(str(tmp_path / "plugin.so"))
    assert goeval.search(board, stone, 6, library.liberties) == goeval.search(
        board, stone, 6, "liberties"
    )
    small = Board.from_diagram("....\n...X\n....")
    assert goeval.search(small, "D2", 0, library.arguments).value == 34132


@pytest.mark.parametrize("kind", [ZeroDivisionError, KeyboardInterrupt])
def test_an_exception_reaches_the_caller_and_ends_the_search(board, stone, kind):
    calls = []

    def failing(position, point):
        calls.append(point)
        if len(calls) == 30:
            raise kind("from the plugin")
        return 1

    with pytest.raises(kind, match="from the plugin"):
        goeval.search(board, stone, 10, failing)
    assert len(calls) == 30


@pytest.mark.parametrize(
    ("evaluator", "cause"),
    [
        (lambda *_: None, "returned None"),
        (lambda *_: math.nan, "returned NaN"),
        (ctypes.CFUNCTYPE(ctypes.c_int)(lambda: 0), "a C evaluator is double"),
        (ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p, *[ctypes.c_int] * 6)(), "null"),
    ],
)
def test_a_faulty_evaluator_is_named(board, stone, evaluator, cause):
    with pytest.raises(GoevalError, match=cause):
        goeval.search(board, stone, 2, evaluator)


@pytest.mark.parametrize("score", [math.inf, -math.inf])
def test_a_plugin_cannot_declare_life_or_death(board, stone, score):
    result = goeval.search(board, stone, 2, lambda *_: score)
    assert (result.outcome, result.value) == ("open", math.copysign(1e9, score))


def test_an_installed_plugin_works_from_the_command_line(stone, tmp_path):
    files = {
        "tiny.py": "def answer(board, point):\n    return 42.5\n",
        "tiny-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n",
        "tiny-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "tiny-1.dist-info/entry_points.txt": (
            "[goeval.evaluators]\nanswer = tiny:answer\nbroken = tiny:missing\n"
        ),
        "tiny-1.dist-info/RECORD": "",
    }
    wheel, site = tmp_path / "tiny-1-py3-none-any.whl", tmp_path / "site"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    install = ["-m", "pip", "install", "--quiet", "--no-index", "--target", site, wheel]
    subprocess.run([sys.executable, *install], check=True)

    def analyse(name):
        options = ["--at", stone, "--depth", "2", "--evaluator", name, "--json"]
        return subprocess.run(
            [sys.executable, "-P", "-m", "goeval", "analyse", SAMPLE, *options],
            env={**os.environ, "PYTHONPATH": str(site)},
            capture_output=True,
            text=True,
        )

    assert json.loads(analyse("answer").stdout)["search"]["value"] == 42.5
    refused = analyse("broken")
    assert refused.returncode == 2
    assert "'broken' failed to load" in refused.stderr
