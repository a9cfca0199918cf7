"""Reads out a fight: the life and death of a group, a capturing race, or a whole problem."""

from collections.abc import Iterable
from dataclasses import replace

from goeval._core import board as core
from goeval._core.entropy import Evaluator
from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board, Point, check_board, letter, vertices
from goeval.go.budget import DEFAULT_TABLE_MB, HALF, MOST, Budget
from goeval.go.evaluators import EvaluatorLike, resolve_evaluator
from goeval.go.position import stones_of
from goeval.reading.certainty import Assumed
from goeval.reading.confidence import confidence
from goeval.reading.connection import Connection
from goeval.reading.counting import count_race
from goeval.reading.explain import explain
from goeval.reading.facts import facts_of
from goeval.reading.fight import Fight, Goal
from goeval.reading.named import connection_at, fight_at
from goeval.reading.read import Detail
from goeval.reading.result import Result
from goeval.reading.search import alpha_beta
from goeval.status.judge import Judge
from goeval.status.solution import GUESSED, Outcome, Solution, Source
from goeval.tsumego.answer import answer, reading_for
from goeval.tsumego.difficulty import difficulty
from goeval.tsumego.goals import goal_of
from goeval.tsumego.points import by_the_engine
from goeval.tsumego.study import Study, study_of
from goeval.words import wording
from goeval.words.reasons import reason

_SUREST_GUESS = 0.87  # fitted on old books: the engine and the reader may both miss the point


def solve(
    board: Board,
    point: Point | None = None,
    against: Point | None = None,
    *,
    to_play: str | None = None,
    region: Iterable[Point] | None = None,
    time: float | None = None,
    nodes: int | None = None,
    table_mb: float = DEFAULT_TABLE_MB,
    evaluator: EvaluatorLike | None = None,
    threads: int = 1,
    estimator: Estimator | None = None,
) -> Solution:
    """Does the group at `point` live, or who wins its race with the string at `against`?

    With no point, it works out what is at stake, as in a book's problem. The side to move is the
    board's unless `to_play` is given. The limit is one second unless `time` or `nodes` is; with
    `nodes` alone, results repeat, for the same number of `threads`. With an `evaluator`, a fight
    that is not proved within half of the limit is estimated by alpha-beta, with that at its leaves.
    An `estimator`, such as `KataGo`, takes the built-in network's place.
    """
    check_board(board)
    budget = Budget(time, nodes, table_mb=table_mb, threads=threads)
    leaf = None if evaluator is None else resolve_evaluator(evaluator)
    if to_play is not None:
        board = board.copy()
        board.to_play = to_play
    return solve_within(budget, board, point, against, region, leaf, context=Context(estimator))[0]


def connect(
    board: Board,
    first: Point,
    second: Point,
    *,
    to_play: str | None = None,
    region: Iterable[Point] | None = None,
    time: float | None = None,
    nodes: int | None = None,
    table_mb: float = DEFAULT_TABLE_MB,
    threads: int = 1,
) -> Solution:
    """Can the owner of these two stones connect them? If the other colour is to play, can it cut?

    They are connected once they are one string that cannot be caught, and to capture either is
    to cut. The other arguments are as for `solve`.
    """
    check_board(board)
    budget = Budget(time, nodes, table_mb=table_mb, threads=threads)
    mover = core.colour_of(board.to_play if to_play is None else to_play)
    fight = connection_at(board, first, second, region, table_mb)
    fight.position.board.to_play = letter(mover)
    return solution(Judge.of(fight).read(fight, mover, budget, Detail.LINE), budget)


def solve_within(
    budget: Budget,
    board: Board,
    point: Point | None = None,
    against: Point | None = None,
    region: Iterable[Point] | None = None,
    evaluator: Evaluator | None = None,
    *,
    friend: Point | None = None,
    marked: Iterable[Point] = (),
    view: Iterable[Point] = (),
    context: Context | None = None,
) -> tuple[Solution, Result | None]:
    """As `solve`, with what a problem's file says of its target, and the result to read on from.

    There is none if only the engine speaks for the answer.
    """
    mover, context = core.colour_of(board.to_play), context or Context()
    if point is not None and friend is not None:
        fight: Fight = connection_at(board, point, friend, region, budget.table_mb)
    elif point is not None:
        fight = fight_at(board, point, against, region, budget.table_mb, evaluator, context)
    elif against is not None or region is not None:
        raise GoevalError("`against` and `region` need a target: name one with `point`")
    else:
        marks, seen = ([core.point_of(board, p) for p in points] for points in (marked, view))
        study = study_of(board, budget.part(HALF if evaluator else MOST), marks, seen, context)
        return solve_study(study, budget, evaluator)
    result = Judge.of(fight).read(fight, mover, budget, Detail.LINE)
    return solution(result, budget), result


def solve_study(
    study: Study, budget: Budget, evaluator: Evaluator | None = None
) -> tuple[Solution, Result | None]:
    chances, reading = study.search.chances(), reading_for(study)

    def chance_of(*moves: str) -> float:
        chance = sum(chances.get(move, 0.0) for move in moves)
        return round(max(_SUREST_GUESS * chance, 0.5), 2)

    if evaluator or not chances:  # a connection has no leaves to evaluate
        readings = filter(None, (reading, *study.readings))
        reading = next((one for one in readings if one.fight.goal is not Goal.CONNECTION), None)
    if reading is None:
        if not chances:
            raise GoevalError("there is nothing to solve: there is no move to play")
        return by_the_engine(study, chance_of(study.move), budget.spent), None
    result = answer(study, reading, study.move, budget.part(HALF) if evaluator else budget)
    result = study.judge.proved(study.judge.vouched(result, budget), budget)
    if evaluator and result.certainty == "estimated":
        result.fight.evaluator, shut_in = evaluator, result.assumed & Assumed.NO_ESCAPE
        result = explain(alpha_beta(result.fight, result.question.mover, budget), budget)
        result = result.assuming(shut_in)
    is_guess = study.source in GUESSED and result.certainty == "estimated"
    moves = vertices(study.search.board, [result.best_move, *result.also])
    return solution(result, budget, study.source, chance_of(*moves) if is_guess else 1.0), result


def solution(
    result: Result, budget: Budget, source: Source = "named", most_confidence: float = 1.0
) -> Solution:
    """A result that was read with Detail.LINE, in users' terms."""
    fight, board = result.fight, result.fight.position.board
    outcome: Outcome = "wins" if result.grade else "loses"
    if result.seki:
        outcome = "seki"
    elif result.gains and not result.grade:
        outcome = "both-live"
    graded = result if result.grade else result.parts[-1]
    line = vertices(board, result.line)
    explanation = reason(
        facts_of(result, budget), lead_in="At the end of the line: " if line[1:] else ""
    )
    found = Solution(
        outcome=outcome,
        ko=graded.grade.ko,
        move=core.vertex_of(board, result.best_move),
        line=("PASS",) if outcome == "loses" and result.tenuki else line,
        certainty=result.certainty,
        to_play=letter(result.question.mover),
        stones=vertices(board, stones_of(fight.group)),
        against=vertices(board, stones_of(fight.rival)),
        best_try=line if outcome == "loses" and line != ("PASS",) else (),
        walls=vertices(board, sorted(wall.stones[0] for wall in result.walls)),
        region=vertices(board, sorted(fight.points)),
        race=count_race(fight) if fight.goal is Goal.RACE else None,
        nodes=budget.spent,
        colour=letter(fight.owner),
        living=vertices(board, result.living),
        also=vertices(board, result.also),
        target=source,
        zone=vertices(board, sorted(result.zone.points if result.zone else ())),
        shut_in=Assumed.NO_ESCAPE in result.assumptions,
        explanation=explanation,
        confidence=min(confidence(result), most_confidence),
        connect=vertices(board, fight.ends) if isinstance(fight, Connection) else (),
        goal=goal_of(result, is_guessed=source in GUESSED),
    )
    found = replace(found, difficulty=None if result.tenuki else difficulty(board, found))
    caption = wording.caption(found)
    return found._on(board, found.to_play, line, found.stones + found.against, caption)
