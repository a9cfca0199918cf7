"""Grades a question by reading it with each side in turn winning the kos."""

from collections.abc import Callable
from dataclasses import replace

from goeval._core.board import PASS_POINT
from goeval._core.reading import ENDLESS, THREATS, MctsResult, ProofResult
from goeval._core.truth import UNKNOWN, YES
from goeval.go.budget import SOME, Budget
from goeval.reading.certainty import Assumed
from goeval.reading.question import Moves, Question, is_clear
from goeval.reading.result import Grade, Result


def grade_of(
    question: Question, budget: Budget, moves: Moves = None, chance: float = 0.5
) -> Result | None:
    """The best that the mover gets with one of `moves`. None if a proof met its limit.

    MCTS also weighs in the mover's `chance` by the engine.
    """
    question.natural_moves()  # while they are still the policy's
    grades, key = question.fight.grades, (question.defender, question.mover)
    earlier = grades.get(key) if moves is None else None
    if question.visits:
        found: Result | None = _by_mcts(question, budget, moves, earlier, chance)
    else:
        found = _by_proofs(question, budget, moves, earlier)
    if found and moves is None:
        grades[key] = found.grade
    return found


def _by_mcts(
    question: Question, budget: Budget, moves: Moves, earlier: int | None, chance: float
) -> Result:
    searches: dict[int, MctsResult] = {}  # by the mover's threats

    def value(threats: int) -> float:
        if threats not in searches:
            worst = searches.get(-THREATS)
            if threats == THREATS and worst and not worst.ko:
                searches[threats] = worst  # no ko came up, so threats change nothing
            else:
                searches[threats] = question.mcts(threats, budget.part(1 - SOME), moves)
        return searches[threats].value

    # The search that is likelier to be enough by itself comes first.
    grade, error_rate = _likeliest_grade(value, chance, expects_loss=earlier == Grade.FAILS)
    move = searches[grade.threats].move or PASS_POINT
    clear = all(is_clear(found, question.fight.tolerance) for found in searches.values())
    return Result(question, grade, move, grade.threats, Assumed.HEURISTIC, error_rate, clear)


def _likeliest_grade(
    value: Callable[[int], float], chance: float, *, expects_loss: bool
) -> tuple[Grade, float]:
    """And its error rate. `value` is the mover's with so many threats; each is a search."""
    if expects_loss:  # a loss with every ko won needs no other search
        works, _, _ = _chances(value(THREATS), value(THREATS), chance)
        if max(value(THREATS), works) < 0.5:
            return Grade.FAILS, works
    works, _, fails = _chances(value(-THREATS), value(-THREATS), chance)
    if min(value(-THREATS), works) > 0.5:  # nor does a win with every ko lost
        return Grade.WORKS, fails
    works, ko, fails = _chances(value(-THREATS), value(THREATS), chance)
    if works > max(ko, fails):
        return Grade.WORKS, min(1 - works, 0.5)
    if fails > ko:
        return Grade.FAILS, min(1 - fails, 0.5)
    error_rate = min(max(1 - ko, min(value(0), 1 - value(0))), 0.5)
    return Grade.GOOD_KO if value(0) > 0.5 else Grade.BAD_KO, error_rate


def _chances(worst: float, best: float, chance: float) -> tuple[float, float, float]:
    """Of a win, a ko and a loss, from the values with every ko lost and with every ko won."""
    # A real ko opens a wide gap between the two. A narrow one is mostly their noise. The engine
    # takes a ko for a win or for a loss, so its chance says nothing against one.
    works, ko, fails = 2 * chance * worst, max(best - worst, 0) ** 2, 2 * (1 - chance) * (1 - best)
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
        if not last.ko_free:  # the threats ran out: would any number?
            endless = question.prove(-ENDLESS if wins else ENDLESS, budget, moves)
            last = endless if endless.wins is even.wins and endless.exact else last
        found = result(outright, extreme, last)
        return found if last.ko_free else found.assuming(Assumed.KO_THREATS)

    # A ko: of the moves that get one, prefer that which can lose the most exchanges.
    grade, best, threats = (Grade.GOOD_KO, even, 0) if wins else (Grade.BAD_KO, last, THREATS)
    spare = budget.at_most(2 * (even.nodes + last.nodes) + 500)
    for fewer in (-2, -1) if wins else (1, 2):
        better = question.prove(fewer, spare, moves)
        if better.wins is YES and better.exact >= best.exact:
            return result(grade, fewer, better)
    return result(grade, threats, best)
