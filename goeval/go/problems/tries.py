"""The natural first moves that do worse than the answer, each with its refutation."""

from dataclasses import dataclass

from goeval.go.board import vertices
from goeval.go.problems.solver import Result
from goeval.go.reading.budget import Budget
from goeval.go.reading.grading import Grade

_MOST_TRIES = 4
_MOST_READ = 8


@dataclass(frozen=True, slots=True)
class WrongTry:
    line: tuple[str, ...]
    grade: Grade
    seki: bool  # it lives, but only so
    sure: bool


def wrong_tries(result: Result, budget: Budget) -> list[WrongTry]:
    goal, found = result.goal, result.solution
    board, wanted = goal.question.arena.layout.board, goal.answer.grade
    if found.move == "PASS" or not wanted:
        return []
    goal.prepare()
    has_eyes = goal.is_life and wanted == Grade.WORKS and found.outcome == "wins"
    natural = goal.moves()[:_MOST_READ]
    tries: list[WrongTry] = []
    for move, vertex in zip(natural, vertices(board, natural), strict=True):
        if len(tries) == _MOST_TRIES or budget.is_spent:
            break
        if (
            vertex == found.move
            or vertex in result.also
            or not board.is_legal(found.to_play, vertex)
        ):
            continue
        share = budget.part(0.4)
        answer = goal.question.ask(goal.mover, share, [move], seki=goal.seki)
        if answer is None:
            continue
        failed = goal  # with the answer's ko threats, so that the line shows the opponent winning
        if answer.grade >= wanted:
            failed = failed.with_two_eyes()
            if not has_eyes or failed.is_met_by(move, share) is not False:
                continue
        line = vertices(board, failed.line(move, budget.part(0.3)))
        is_sure = answer.sure and found.certainty != "estimated"
        tries.append(WrongTry(line, answer.grade, answer.grade >= wanted, is_sure))
    return tries
