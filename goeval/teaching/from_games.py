"""The fights that were lost in a game, as problems."""

from goeval._core.board import point_of
from goeval._core.truth import NO, YES
from goeval.estimate.estimator import Estimator
from goeval.go.budget import Budget
from goeval.reading.line import Line
from goeval.reading.recheck import still_wins
from goeval.reading.result import Result
from goeval.records.record import Record
from goeval.review.game import review_game
from goeval.review.moment import Moment
from goeval.review.workers import Progress, Workers
from goeval.status.solution import Solution
from goeval.teaching.judging import solutions
from goeval.teaching.problem import Problem
from goeval.teaching.trees import AnswerTree, tree_of

_FIGHTS = ("missed-save", "missed-kill", "lost-race", "lost-stones", "lost-connection")
_MOST_MOMENTS = 30
_NODES = 40_000


def problems(
    record: Record,
    *,
    colour: str | None = None,
    estimator: Estimator | None = None,
    effort: float = 1,
    threads: int = 1,
    progress: Progress | None = None,
) -> list[AnswerTree]:
    """A problem for each fight that one move would have won and no other, the costliest first.

    The move that was played is the first of its wrong moves. The options are `review_game`'s.
    """
    review = review_game(
        record,
        estimator=estimator,
        colour=colour,
        most=_MOST_MOMENTS,
        effort=effort,
        threads=threads,
        progress=progress,
    )
    fights = [m for m in review.moments if m.kind in _FIGHTS]
    workers = Workers(threads, effort, progress)

    def compose(moment: Moment) -> AnswerTree | None:
        board = record.board(moment.move - 1)
        board.to_play = moment.colour
        name = f"{record._name}, move {moment.move}"
        point = moment.stones[0]
        problem = Problem(board, name, point=point, against=next(iter(moment.against), None))
        found, result = problem.solve(workers.budget(_NODES))
        played = point_of(board, moment.played)
        if result is None or not _has_one_answer(result, played, workers.budget(2 * _NODES)):
            return None
        tree = tree_of(problem, found, result, workers.budget(_NODES), played)
        keys = [one for one in tree.variations if one.right and not one.delays]
        is_refuted = any(one.move == moment.played and not one.right for one in tree.variations)
        return tree if is_refuted and len(keys) == 1 and not tree.unread else None

    kept: list[AnswerTree] = []
    for tree in workers.run("composing problems", compose, fights):
        if tree and not any(_is_same(tree.solution, other.solution) for other in kept):
            kept.append(tree)
    return kept


def _is_same(one: Solution, other: Solution) -> bool:
    """A chance that is missed twice makes one problem."""
    is_same_move = (one.to_play, one.move) == (other.to_play, other.move)
    return is_same_move and not set(one.stones).isdisjoint(other.stones)


def _has_one_answer(result: Result, played: int, budget: Budget) -> bool:
    """The key must be sure, and every other move must be seen to fail."""
    line, key = Line.of(result), result.best_move
    # A problem's file cannot say that a ko has just been taken.
    if result.can_wait or not result.gains or not result.finished or line.board.ko or key == played:
        return False
    if result.certainty == "estimated" and still_wins(result, key, budget.part(0.2)) is not YES:
        return False
    working = solutions(result, budget.part(0.4))
    if sum(not delays for delays in working.values()) > 1:
        return False
    allowed = (p for p in result.fight.points if line.question.allows(p) and line.is_legal(p))
    others = set(allowed).difference(working)
    return not others or line.search(line.claims[0], budget, others).wins is NO
