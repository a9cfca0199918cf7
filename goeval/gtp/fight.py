"""Finds the most urgent fight, and ranks the moves in it ever deeper."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from goeval._core.board import PASS_POINT, StopFlag, colour_of, vertex_of
from goeval._core.player import choose_move
from goeval.go.board import Board, Colour, vertices
from goeval.go.fights import find_fights
from goeval.go.problems.choice import Goal
from goeval.go.reading.budget import Budget
from goeval.go.reading.grading import Grade
from goeval.go.reading.verdict import Detail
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
        fight, budget = fights[0][1], Budget(nodes=nodes, stop=stop, table_mb=table_mb)
        reading = groups.reading(fight.group, fight.rival, budget)
        goal = Goal.of(reading, mover, reading.read(mover, budget.part(0.3), Detail.GRADE))
        goal.prepare()
        known = fight.defence if fight.colour == mover else fight.attack
        moves = [
            move
            for move in dict.fromkeys(
                [known, goal.answer.move, *goal.moves()[:_MOST_MOVES], PASS_POINT]
            )
            if board.is_legal(colour, vertex_of(board, move))
        ]
        ranking = [_read(goal, m, budget.part(1 / (len(moves) - i))) for i, m in enumerate(moves)]
        if stop.is_set():
            return
        yield sorted(ranking, key=lambda candidate: -candidate.outcome)
        if all(candidate.is_sure for candidate in ranking):
            return


def _read(goal: Goal, move: int, budget: Budget) -> Candidate:
    board = goal.question.arena.layout.board
    region = goal.verdict.region
    answer = None
    if move == PASS_POINT or move in region.attacker | region.defender:
        answer = goal.question.ask(goal.mover, budget, [move], seki=goal.seki)
    if answer is None:
        return Candidate(_OPEN, vertices(board, [move]), budget.spent + 1)
    line = vertices(board, replace(goal, answer=answer).line(move, budget))
    is_sure = answer.sure and region.sealed
    return Candidate(_OUTCOMES[answer.grade], line, budget.spent + 1, is_sure)
