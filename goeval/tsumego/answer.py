"""The answer to a study: its move, the others that do as well, and the line that shows why."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from goeval._core.board import PASS_POINT, point_of, vertex_of
from goeval._core.truth import NO, UNKNOWN, YES
from goeval.go.budget import HALF, MOST, SOME, Budget
from goeval.reading.certainty import Assumed
from goeval.reading.explain import explain, with_living
from goeval.reading.line import Line
from goeval.reading.moves import best_move, does_as_well, working_moves
from goeval.reading.result import Grade, Result
from goeval.reading.search import still_wins
from goeval.reading.seki import tell_seki
from goeval.tsumego.enclosure import assumes_no_escape
from goeval.tsumego.points import CHANGED, SMALLEST
from goeval.tsumego.reading import Reading
from goeval.tsumego.study import Study

_WORKS = 0.5  # the least chance of a move that the reader stands by
_LED = 5  # moves of the line; later, the engine has hardly searched
_MOST_MOVES, _MOST_REPLIES = 8, 4
_AS_GOOD, _FEWEST_VISITS = 0.1, 10  # in the engine's share of the stake


def reading_for(study: Study) -> Reading | None:
    """The one that explains the study's move. None if only the engine speaks for it."""
    move, readings = study.move, study.readings
    for one in readings:
        is_won = one.result and (one.result.grade or one.result.seki)  # not a race that is left
        if one.gain and is_won and one.works.get(move, 0) > _WORKS:
            return one
    if study.given:
        return max(readings, key=lambda one: one.gain)
    # Only a proof overrules the engine, and not where it plays for something else.
    for one in filter(lambda one: one.is_proved, readings[:1]):
        search, stake = study.search, one.fight.group + one.fight.rival
        point = point_of(search.board, move)
        is_idle = search.points([point], [move], ()) < SMALLEST
        turns = search.share(stake, move) - search.share(stake) > CHANGED
        if turns or is_idle or (point in one.fight.points) == bool(one.gain):
            return one
    return None


def answer(study: Study, reading: Reading, move: str, budget: Budget) -> Result:
    """With this move if it works. If the reader has none that does, it is the best try."""
    assert reading.result
    result, point = reading.result, point_of(study.search.board, move)
    if not result.is_exact:
        result = tell_seki(result, budget.part(SOME))
    result = replace(result, tenuki=False)
    is_life = result.grade is Grade.WORKS and not (result.seki or result.question.is_attack)
    if assumes_no_escape(reading.fight) and (reading.fight.rival or not is_life):
        result = result.assuming(Assumed.NO_ESCAPE)
    if not (reading.gain and Line.of(result).is_legal(result.best_move)):
        if result.gains or result.is_exact or not result.parts[-1].question.allows(point):
            return explain(best_move(replace(result, line=()), budget.part(HALF)), budget)
        return explain(result.with_move(point), budget)

    if reading.works.get(move, 0) > _WORKS and point != result.best_move:
        verdict = does_as_well(result, point, budget.part(SOME))
        if verdict is YES or (verdict is UNKNOWN and not result.is_exact):
            result = result.with_move(point)
    result = with_living(result, budget.part(MOST))
    others = _others(study, result, budget.part(HALF))
    if others and result.is_exact and delays(result, result.best_move, others, budget.part(HALF)):
        others.append(result.best_move)
        result = with_living(result.with_move(others.pop(0)), budget.part(HALF))
    result = replace(result, also=tuple(others))
    if result.line:  # a chase, which may leave the region
        return explain(result, budget)
    moves = study.search.line(vertex_of(study.search.board, result.best_move))
    line = _as_the_engine_goes(Line.of(result), moves[:_LED], budget.part(HALF))
    return replace(result, line=line.played_out(budget).moves)


def _others(study: Study, result: Result, budget: Budget) -> list[int]:
    """Without a proof, a move must also stand the engine's search, and a reading after it."""
    search, key = study.search, result.best_move
    board, stake = search.board, result.fight.group + result.fight.rival
    moves = [point_of(board, one.move) for one in search.candidates() if one.visits]
    if result.is_exact:
        working = working_moves(result.main, [key], _MOST_MOVES, budget.part(HALF))
        moves = sorted(working, key=[*moves, *working].index)
    else:
        least = search.share(stake, vertex_of(board, key)) - _AS_GOOD
        visited = (one.move for one in search.candidates() if one.visits >= _FEWEST_VISITS)
        moves = [point_of(board, m) for m in visited if search.share(stake, m) > max(least, 0.5)]
    rest = [move for move in moves if move != key]
    return [move for move, share in budget.shares(rest) if is_solution(result, move, share)]


def is_solution(result: Result, move: int, budget: Budget) -> bool:
    """An estimate in one region may not stand in another, so it is checked as a user would."""
    if not result.main.question.allows(move):
        return False
    return does_as_well(result, move, budget.part(HALF)) is YES and (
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
        threat = line.search(line.claims[0], budget.part(SOME), after=[reply, PASS_POINT]).wins
        if threat is NO or after.beyond != line.beyond or after.is_over:
            break
        if planned in after.natural_moves() and after.works(planned, budget.part(HALF)) is YES:
            line = after.then(planned)
        else:
            return line if (move := after.answer(budget)) is None else after.then(move)
    return line


def delays(result: Result, move: int, working: Iterable[int], budget: Budget) -> bool:
    """Is it a forcing move, after whose answer one of the other working moves is still needed?"""
    question, threats, others = result.main.question, result.main.threats, set(working) - {move}

    def wins(after: list[int], moves: set[int] | None = None) -> bool:
        return question.search(threats, budget.part(SOME), moves, after).wins is YES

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
