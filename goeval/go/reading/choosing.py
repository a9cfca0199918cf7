"""Once it is known who wins: which of the moves that do so is best, and how play goes on."""

from dataclasses import dataclass, replace

from goeval._core.board import PASS_POINT, vertex_of
from goeval._core.truth import NO, UNKNOWN, YES, Truth
from goeval.go.reading.budget import Budget
from goeval.go.reading.grading import THREATS, Answer, Grade
from goeval.go.reading.question import Question

_NATURAL_MOVES = 3


@dataclass(frozen=True, slots=True)
class Choice:
    move: int
    seki: bool
    line: tuple[int, ...]
    guessed: bool = False  # whether it is seki


def choose_in_siege(
    question: Question, found: Answer, mover: int, budget: Budget, with_line: bool
) -> Choice:
    """Two eyes are better than seki, seki than nothing, and no move than a needless one."""
    defending = mover == question.defender
    answer, seki = found, False
    if found.grade == (Grade.WORKS if defending else Grade.FAILS):
        question.begin(mover, 0, seki=False)
        eyes = question.prove(budget.part(0.6))
        seki = eyes.wins is Truth.of(not defending)
        move = eyes.move or PASS_POINT
        if eyes.wins is YES and (
            not defending
            or move in (found.move, PASS_POINT)
            or _works(question, found, move, mover, budget)
        ):
            answer = Answer(Grade.WORKS, move, found.sure, 0)
    seki_lives = answer is found
    if (
        answer.grade
        and question.can_wait(mover, answer, budget, seki=seki_lives)
        and (seki_lives or not defending or question.can_wait(mover, found, budget))
    ):
        answer = replace(answer, move=PASS_POINT)
    if answer.grade == Grade.WORKS and answer.move != PASS_POINT and found.sure:
        answer = _most_natural(question, found, answer, mover, budget.part(0.7))
    line = question.line(mover, answer, budget, seki=seki_lives) if with_line else ()
    return Choice(answer.move if answer.grade else PASS_POINT, seki, tuple(line))


def _most_natural(
    question: Question, found: Answer, answer: Answer, mover: int, budget: Budget
) -> Answer:
    """The search stops at the first win that it comes on, which may be an odd one.

    `answer` is `found`, or else one that also settles whether it is seki.
    """
    moves = [move for move in question.first_thoughts[mover] if move != PASS_POINT]
    aims = [(found, True)] if found.grade else []
    aims += [] if answer is found else [(answer, False)]
    for move in moves[:_NATURAL_MOVES]:
        if move == answer.move:
            break
        for aim, seki_lives in aims:
            question.begin(mover, aim.threats, seki=seki_lives)
            tried = question.prove(budget.part(0.5), [move])
            if (
                tried.wins is not YES
                or tried.exact < aim.sure
                or not (tried.ko_free or found.outlasts)
            ):
                break
        else:
            return replace(answer, move=move)
    return answer


def choose_in_race(
    attack: tuple[Question, Answer],
    defence: tuple[Question, Answer],
    mover: int,
    budget: Budget,
    with_line: bool,
) -> Choice:
    captures, survives = attack[1].grade, defence[1].grade
    aims = [attack] if captures else []
    if captures < survives or not captures:
        aims.append(defence)
    question, answer = aims[0]
    if answer.grade and all(asked.can_wait(mover, aim, budget) for asked, aim in aims):
        answer = replace(answer, move=PASS_POINT)
    move = answer.move if answer.grade else PASS_POINT
    if not with_line:
        return Choice(move, False, ())
    line = tuple(question.line(mover, answer, budget))
    if captures or not survives:
        return Choice(move, False, line)
    theirs = _gets_eyes(attack[0], mover, budget)
    own = theirs or _gets_eyes(defence[0], mover, budget)
    return Choice(move, not own, line, guessed=not own and None in (theirs, own))


def attack_without_risk(
    attack: tuple[Question, Answer], defence: tuple[Question, Answer], mover: int, budget: Budget
) -> Answer:
    """A ko to capture is worth starting only with a move that keeps the better defence."""
    theirs, answer = attack
    if _works(*defence, answer.move, mover, budget):
        return answer
    theirs.begin(mover, THREATS)
    safety = {move: _works(*defence, move, mover, budget) for move in theirs.reader.moves()}
    found = theirs.ask(mover, budget, [move for move, is_safe in safety.items() if is_safe])
    if found is None:
        return Answer(Grade.FAILS, PASS_POINT, False, 0)
    return replace(found, sure=found.sure and None not in safety.values())


def _works(
    question: Question, answer: Answer, move: int, mover: int, budget: Budget
) -> bool | None:
    """Does this move do as well as the answer's?"""
    question.begin(mover, answer.threats)
    board, region = question.arena.layout.board, question.region
    if vertex_of(board, move) == board.ko and region and move in region.defender:
        question.reader.push(move)  # a retake needs a threat, which the answer may not have had
        reply = question.prove(budget).wins
        return None if reply is UNKNOWN else reply is NO
    wins = question.prove(budget, [move]).wins
    return None if wins is UNKNOWN else wins is YES


def _gets_eyes(question: Question, mover: int, budget: Budget) -> bool | None:
    question.begin(mover, 0, seki=False)
    wins = question.prove(budget.part(0.5)).wins
    return None if wins is UNKNOWN else (wins is YES) == (question.defender == mover)
