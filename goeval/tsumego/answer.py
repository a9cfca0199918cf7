"""The answer to a study: its move, the others that do as well, and the line that shows why."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from goeval._core.board import PASS_POINT, point_of, vertex_of
from goeval._core.truth import NO, YES
from goeval.go.budget import HALF, Budget
from goeval.reading.certainty import Assumed
from goeval.reading.explain import explain, with_living
from goeval.reading.line import Line
from goeval.reading.moves import best_move, does_as_well
from goeval.reading.result import Grade, Result
from goeval.reading.search import still_wins
from goeval.reading.seki import tell_seki
from goeval.tsumego.points import CHANGED, SMALLEST
from goeval.tsumego.reading import Enclosure, Reading
from goeval.tsumego.study import Study

_WORKS = 0.5  # the least chance of a move that the reader stands by
_LED = 5  # moves of the line; later, the engine has hardly searched
_MOST_MOVES, _MOST_REPLIES = 8, 4
_CHECK = 2000  # nodes for a side question, which the reading has mostly answered
_AS_GOOD, _FEWEST = 0.1, 10  # in the engine's share of the stake, and its visits


def reading_for(study: Study) -> Reading | None:
    """The one that explains the study's move. None if only the engine speaks for it."""
    move, readings = study.move, study.readings
    for one in readings:
        if one.wins_with(move, _WORKS):
            return one
    if study.given:
        return max(readings, key=lambda one: one.gain)
    # Only a proof overrules the engine, and not where it plays for something else.
    if not (readings and (one := readings[0]).is_proved):
        return None
    search, stake = study.search, one.fight.group + one.fight.rival
    point = point_of(search.board, move)
    is_idle = search.points([point], [move], ()) < SMALLEST
    turns = search.share(stake, move) - search.share(stake) > CHANGED
    return one if turns or is_idle or (point in one.fight.points) == bool(one.gain) else None


def answer(study: Study, reading: Reading, move: str, budget: Budget) -> Result:
    """With this move if it works. If the reader has none that does, it is the best try."""
    assert reading.result
    result, point = reading.result, point_of(study.search.board, move)
    if not result.is_exact:
        result = tell_seki(result, budget.at_most(_CHECK))
    result = replace(result, tenuki=False)
    is_life = result.grade is Grade.WORKS and not (result.seki or result.question.is_attack)
    if isinstance(reading.fight, Enclosure) and (reading.fight.rival or not is_life):
        result = result.assuming(Assumed.NO_ESCAPE)
    if not (reading.gain and Line.of(result).is_legal(result.best_move)):
        if result.gains or result.is_exact or not result.parts[-1].question.allows(point):
            return explain(best_move(replace(result, line=()), budget), budget)
        return explain(result.with_move(point), budget)

    works = reading.works.get(move, 0) > _WORKS and point != result.best_move
    if works and (not result.is_exact or does_as_well(result, point, budget) is YES):
        result = result.with_move(point)
    moves = _solutions(study, result, budget.part(HALF))
    if moves[1:] and result.is_exact and delays(result, moves[0], moves, budget):
        result = result.with_move(moves[1])
    result = with_living(result, budget.part(HALF))
    result = replace(result, also=tuple(one for one in moves if one != result.best_move))
    if result.line:  # a chase, which may leave the region
        return explain(result, budget)
    led = study.search.visit(vertex_of(study.search.board, result.best_move)).line()
    line = _as_the_engine_goes(Line.of(result), led[:_LED], budget.part(HALF))
    return replace(result, line=line.played_out(budget).moves)


def _solutions(study: Study, result: Result, budget: Budget) -> list[int]:
    """The result's move first. Without a proof, the others must also stand the engine's search."""
    search, stake = study.search, result.fight.group + result.fight.rival
    key = vertex_of(search.board, result.best_move)
    least = max(search.share(stake, key) - _AS_GOOD, 0.5)
    rest = [one for one in search.candidates()[:_MOST_MOVES] if one.move != key]
    if not result.is_exact:
        rest = [c for c in rest if c.visits >= _FEWEST and search.share(stake, c.move) > least]
    points = [point_of(search.board, one.move) for one in rest]
    others = (move for move, share in budget.shares(points) if is_solution(result, move, share))
    return [result.best_move, *others]


def is_solution(result: Result, move: int, budget: Budget) -> bool:
    """An estimate in one region may not stand in another, so it is checked as a user would."""
    if not result.main.question.allows(move):
        return False
    return does_as_well(result, move, budget) is YES and (
        result.certainty != "estimated" or still_wins(result, move, budget) is YES
    )


def _as_the_engine_goes(line: Line, moves: Sequence[str], budget: Budget) -> Line:
    """The first move, and then the engine's resistance for as long as the reader can answer it."""
    first, *rest = (point_of(line.board, move) for move in moves)
    line = line.then(first)
    for reply, planned in zip(rest[::2], [*rest[1::2], PASS_POINT], strict=False):
        if line.is_over or reply not in line.natural_moves():
            break
        after = line.resisted(reply, budget)
        threat = line.search(line.claims[0], budget.at_most(_CHECK), after=[reply, PASS_POINT]).wins
        if threat is NO or after.beyond != line.beyond or after.is_over:
            break
        if planned in after.natural_moves() and after.works(planned, budget) is YES:
            line = after.then(planned)
        else:
            return line if (move := after.answer(budget)) is None else after.then(move)
    return line


def delays(result: Result, move: int, working: Iterable[int], budget: Budget) -> bool:
    """Is it a forcing move, after whose answer one of the other working moves is still needed?"""
    question, threats, others = result.main.question, result.main.threats, set(working) - {move}

    def wins(after: list[int], moves: set[int] | None = None) -> bool:
        return question.search(threats, budget.at_most(_CHECK), moves, after).wins is YES

    def is_miai(reply: int) -> bool:
        """Would the reply need an answer after any of the other moves too?"""
        return all(
            reply in question.begin(threats, [other]).moves() and wins([other, reply, PASS_POINT])
            for other in others
        )

    for reply in question.begin(threats, [move]).moves()[:_MOST_REPLIES]:
        if reply != PASS_POINT and reply not in others and wins([move, reply], others):
            rest = {*question.begin(threats, [move, reply]).moves(), PASS_POINT} - others
            if not wins([move, reply], rest) and not is_miai(reply):
                return True
    return False
