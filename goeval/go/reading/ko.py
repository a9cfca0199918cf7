"""Grades a question by reading it with each side in turn winning the kos."""

import math
from dataclasses import replace

from goeval._core.board import PASS_POINT
from goeval._core.reading import THREATS, MctsResult, ProofResult
from goeval._core.truth import UNKNOWN, YES
from goeval.go.reading.budget import Budget
from goeval.go.reading.certainty import Assumed
from goeval.go.reading.opinion import agreed_move, leeway, second_opinion
from goeval.go.reading.question import Moves, Question, doubt_of, is_clear, most_clear_doubt
from goeval.go.reading.result import Grade, Result


def grade_of(question: Question, budget: Budget, moves: Moves = None) -> Result | None:
    """The best that the mover gets with one of `moves`. None if a proof met its limit."""
    question.natural_moves()  # while they are still the policy's
    grades, key = question.fight.grades, (question.defender, question.mover)
    earlier = grades.get(key) if moves is None else None
    found = (_by_mcts if question.visits else _by_proofs)(question, budget, moves, earlier)
    if found and moves is None:
        grades[key] = found.grade
    return found


def _by_mcts(question: Question, budget: Budget, moves: Moves, earlier: int | None) -> Result:
    asked: list[MctsResult] = []

    def read(threats: int) -> MctsResult:
        asked.append(question.mcts(threats, budget.part(0.7), moves))
        return asked[-1]

    def result(grade: Grade, threats: int, found: MctsResult, doubt: float) -> Result:
        move = found.move or PASS_POINT
        if lean and grade is Grade.WORKS:
            move = agreed_move(question, threats, found, budget)
        slack = leeway(question, is_plain_win=grade is Grade.WORKS and not lean)
        clear = all(is_clear(one, slack) for one in asked)
        if lean:
            clear = doubt <= most_clear_doubt(question.visits, slack)
        return Result(question, grade, move, threats, Assumed.HEURISTIC, doubt, clear)

    # One search is enough for a win with every ko against it, or a loss with all in favour.
    expects_loss = earlier == Grade.FAILS
    first = read(THREATS if expects_loss else -THREATS)
    lean = second_opinion(question, first, budget) if moves is None else 0.0
    works, _, fails = _chances(first.value, first.value, lean)
    if expects_loss and max(first.value, works) < 0.5:
        return result(Grade.FAILS, THREATS, first, works)
    worst = read(-THREATS) if expects_loss else first
    works, _, fails = _chances(worst.value, worst.value, lean)
    if min(worst.value, works) > 0.5:
        return result(Grade.WORKS, -THREATS, worst, fails)
    best = first if expects_loss else read(THREATS) if worst.ko else worst
    works, ko, fails = _chances(worst.value, best.value, lean)
    if works > max(ko, fails):
        return result(Grade.WORKS, -THREATS, worst, min(1 - works, 0.5))
    if fails > ko:
        return result(Grade.FAILS, THREATS, best, min(1 - fails, 0.5))
    even = read(0)
    doubt = min(max(1 - ko, doubt_of(even)), 0.5)
    if even.value > 0.5:
        return result(Grade.GOOD_KO, 0, even, doubt)
    return result(Grade.BAD_KO, THREATS, best, doubt)


def _chances(worst: float, best: float, lean: float) -> tuple[float, float, float]:
    """Of a win, a ko and a loss, from the values with every ko lost and with every ko won."""
    tilt = math.exp(lean / 2)
    # A real ko opens a wide gap between the two. A narrow one is mostly their noise.
    works, ko, fails = worst * tilt, max(best - worst, 0) ** 2, (1 - best) / tilt
    total = max(works + ko + fails, 1e-30)
    return works / total, ko / total, fails / total


def _by_proofs(
    question: Question, budget: Budget, moves: Moves, earlier: int | None
) -> Result | None:
    def result(grade: Grade, threats: int, found: ProofResult) -> Result:
        assumed = Assumed.unless_exact(found.exact and even.exact and last.exact)
        return Result(question, grade, found.move or PASS_POINT, threats, assumed)

    even = question.prove(0, budget, moves)
    if even.wins is UNKNOWN:
        return None
    wins = even.wins is YES
    outright, extreme = (Grade.WORKS, -THREATS) if wins else (Grade.FAILS, THREATS)
    last = even if even.ko_free else question.prove(extreme, budget, moves)
    if last.wins is UNKNOWN:
        if earlier is not None and (earlier >= Grade.GOOD_KO) == wins:
            return None  # MCTS agrees so far, and can say whether a ko matters
        return replace(result(outright, 0, even).assuming(Assumed.HEURISTIC), is_clear=False)
    if last.wins is even.wins:
        found = result(outright, extreme, last)
        return found if last.ko_free else found.assuming(Assumed.KO_THREATS)

    # A ko: of the moves that get one, prefer that which can lose the most exchanges.
    grade, best, threats = (Grade.GOOD_KO, even, 0) if wins else (Grade.BAD_KO, last, THREATS)
    spare = budget.part(0.5, nodes=2 * (even.nodes + last.nodes) + 500)
    for fewer in (-2, -1) if wins else (1, 2):
        better = question.prove(fewer, spare, moves)
        if better.wins is YES and better.exact >= best.exact:
            return result(grade, fewer, better)
    return result(grade, threats, best)
