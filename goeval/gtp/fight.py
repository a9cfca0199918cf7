"""Finds the most urgent fight, and ranks the moves in it ever deeper."""

from collections.abc import Iterator
from typing import NamedTuple

from goeval._core.board import PASS_POINT, StopFlag, colour_of, point_of, vertex_of
from goeval.go.board import Board, vertices
from goeval.go.budget import Budget
from goeval.gtp.analyze_args import AnalysisRequest
from goeval.reading.explain import main_line
from goeval.reading.ko import grade_of
from goeval.reading.read import Detail, read
from goeval.reading.result import Grade, Result
from goeval.rules import AREA
from goeval.status.fights import find_fights
from goeval.status.life import Groups

_OPEN = 5_000
_OUTCOMES = {Grade.WORKS: 10_000, Grade.GOOD_KO: 6_000, Grade.BAD_KO: 4_000, Grade.FAILS: 0}
_FIRST_NODES, _ROUNDS = 20_000, 7  # each round has four times the nodes of the last
_MOST_MOVES = 16


class Candidate(NamedTuple):
    outcome: int
    line: tuple[str, ...]
    is_sure: bool = False


def rank_moves(
    board: Board, request: AnalysisRequest, stop: StopFlag, table_mb: int
) -> Iterator[list[Candidate]]:
    """Yields the moves of the most urgent fight, best first, after each round of reading."""
    colour = request.colour
    groups, mover = Groups(board), colour_of(colour)

    def playable(moves: list[int]) -> list[int]:
        """Those of them that the client permits, and any others that it asks for."""
        asked = [point_of(board, vertex) for vertex in request.allowed]
        named = {move: vertex_of(board, move) for move in [*moves, *asked]}
        kept = [m for m, v in named.items() if request.permits(v) and board.is_legal(colour, v)]
        return kept or [PASS_POINT]

    for depth in range(_ROUNDS):
        nodes = _FIRST_NODES * 4**depth
        fights = find_fights(groups, Budget(nodes=nodes, stop=stop, table_mb=table_mb))
        if stop.is_set():
            return
        if not fights or fights[0][1].fate != "unsettled":
            from goeval.status.player import Player  # NumPy is too slow for start-up

            player = Player(board, colour, None, AREA, 0, Budget(nodes=1), allows=request.permits)
            own = point_of(board, player.move)
            yield [Candidate(_OPEN, (vertex,)) for vertex in vertices(board, playable([own]))]
            continue
        status, budget = fights[0][1], Budget(nodes=nodes, stop=stop, table_mb=table_mb)
        fight = groups.fight(status.group, status.rival, budget)
        goal = read(fight, mover, budget.part(0.3), Detail.GRADE).main
        known = status.defence if status.colour == mover else status.attack
        moves = playable(
            [known, goal.move, *goal.question.natural_moves()[:_MOST_MOVES], PASS_POINT]
        )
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
        return Candidate(_OPEN, vertices(board, [move]))
    line = vertices(board, main_line(found, move, budget))
    return Candidate(_OUTCOMES[found.grade], line, found.certainty != "estimated")
