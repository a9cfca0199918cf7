"""Finds the most urgent fight, and ranks the moves in it ever deeper."""

from collections.abc import Iterator
from typing import NamedTuple

from goeval._core.board import PASS_POINT, StopFlag, colour_of, vertex_of
from goeval._core.player import choose_move
from goeval.go.board import Board, Colour, vertices
from goeval.go.fights import find_fights
from goeval.go.reading.budget import Budget
from goeval.go.reading.explain import main_line
from goeval.go.reading.ko import grade_of
from goeval.go.reading.read import Detail, read
from goeval.go.reading.result import Grade, Result
from goeval.go.status import Groups

_OPEN = 5_000
_OUTCOMES = {Grade.WORKS: 10_000, Grade.GOOD_KO: 6_000, Grade.BAD_KO: 4_000, Grade.FAILS: 0}
_FIRST_NODES, _ROUNDS = 20_000, 7  # each round has four times the nodes of the last
_MOST_MOVES = 16


class Candidate(NamedTuple):
    outcome: int
    line: tuple[str, ...]
    nodes: int
    is_sure: bool = False


def rank_moves(
    board: Board, colour: Colour, stop: StopFlag, table_mb: int
) -> Iterator[list[Candidate]]:
    """Yields the moves of the most urgent fight, best first, after each round of reading."""
    groups, mover = Groups(board), colour_of(colour)
    for depth in range(_ROUNDS):
        nodes = _FIRST_NODES * 4**depth
        fights = find_fights(groups, Budget(nodes=nodes, stop=stop, table_mb=table_mb))
        if stop.is_set():
            return
        if not fights or fights[0][1].fate != "unsettled":
            yield [Candidate(_OPEN, (choose_move(board, colour, None, 1_000),), 1)]
            continue
        status, budget = fights[0][1], Budget(nodes=nodes, stop=stop, table_mb=table_mb)
        fight = groups.fight(status.group, status.rival, budget)
        goal = read(fight, mover, budget.part(0.3), Detail.GRADE).shown
        known = status.defence if status.colour == mover else status.attack
        moves = [
            move
            for move in dict.fromkeys(
                [known, goal.move, *goal.question.natural_moves()[:_MOST_MOVES], PASS_POINT]
            )
            if board.is_legal(colour, vertex_of(board, move))
        ]
        ranking = [_read(goal, m, budget.part(1 / (len(moves) - i))) for i, m in enumerate(moves)]
        if stop.is_set():
            return
        yield sorted(ranking, key=lambda candidate: -candidate.outcome)
        if all(candidate.is_sure for candidate in ranking):
            return


def _read(goal: Result, move: int, budget: Budget) -> Candidate:
    board, found = goal.fight.position.board, None
    if move == PASS_POINT or move in goal.fight.points:
        found = grade_of(goal.question, budget, [move])
    if found is None:
        return Candidate(_OPEN, vertices(board, [move]), budget.spent + 1)
    line = vertices(board, main_line(found, move, budget))
    return Candidate(_OUTCOMES[found.grade], line, budget.spent + 1, found.certainty != "estimated")
