"""Threads change how soon an answer comes, and not what is proved."""

import json
import subprocess
import sys
import threading

import pytest

import goeval
from goeval import Board, GoevalError
from goeval._core.board import StopFlag
from goeval.go.budget import Budget
from goeval.go.threads import in_threads
from goeval.reading import question

EYE_SPACES = [
    "....XO. ....XO. XXXXXO. OOOOOO. .......",
    "...XO.. ...XO.. .XXXO.. XXOOO.. OOO.... .......",
    ".....XO. XX.O.XO. OXXXXXO. OOOOOOO. ........",
    "..O.XO. .X..XO. XXXXOO. OOOOO.. .......",
]


def board_of(rows):
    return Board.from_diagram("\n".join(rows.split()))


@pytest.mark.parametrize("rows", EYE_SPACES)
@pytest.mark.parametrize("colour", "bw")
def test_a_split_proof_agrees_with_a_plain_one_and_verifies(rows, colour, monkeypatch):
    monkeypatch.setattr(question, "_FIRST_SPLIT", 8)
    board = board_of(rows)
    stone = max((s for s in board.strings() if s.colour == "b"), key=lambda s: len(s.stones))
    one, three, again = (
        goeval.solve(board, stone.stones[0], to_play=colour, nodes=100_000, threads=threads)
        for threads in (1, 3, 3)
    )
    assert one.certainty != "estimated"
    assert (three.outcome, three.ko, three.certainty) == (one.outcome, one.ko, one.certainty)
    assert three == again
    assert goeval.verify(goeval.export_proof(board, three)).holds


def test_an_open_fight_repeats_on_two_threads():
    board = Board(13)
    board.setup(black=["C3", "C4"], white=["D4", "D3", "C6", "F3"])
    first, second = (goeval.solve(board, "C3", to_play="w", nodes=15_000, threads=2) for _ in "12")
    assert first == second
    assert first.nodes > 6000


def test_a_budget_gives_equal_nodes_to_tasks_that_run_together():
    together = threading.Barrier(2, timeout=60)

    def work(cost, part):
        together.wait()
        part.spend(cost)
        return part.limits()[1]

    budget = Budget(nodes=1000, threads=2)
    assert budget.each(work, [100, 0, 30, 0]) == [150, 250, 220, 250]
    assert budget.spent == 130


def test_an_error_stops_the_other_threads():
    stop = StopFlag()
    with pytest.raises(ZeroDivisionError):
        list(in_threads(lambda number: 1 / number, [1, 0, 2], 2, stop))
    assert stop.is_set()


@pytest.mark.parametrize("threads", [0, -1, 1.5, 10**6])
def test_a_wrong_number_of_threads_is_refused(threads):
    with pytest.raises(GoevalError, match="threads"):
        goeval.solve(board_of(EYE_SPACES[0]), "A3", threads=threads)


@pytest.mark.slow
def test_many_problems_come_in_order_with_the_same_answers():
    files = ["sgf_samples/problems.sgf", "missing.sgf", "sgf_samples/false-eye.sgf"]
    command = [sys.executable, "-m", "goeval", "solve", *files, "--json", "--nodes", "3000"]
    one, two = (
        subprocess.run([*command, "--jobs", jobs], capture_output=True, text=True) for jobs in "12"
    )
    assert (two.returncode, two.stdout, two.stderr) == (2, one.stdout, one.stderr)
    assert len([json.loads(line) for line in two.stdout.splitlines()]) > 2
