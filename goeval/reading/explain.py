"""What a result means on the board: how play goes on, and which stones survive."""

from dataclasses import replace

from goeval._core.board import PASS_POINT
from goeval._core.truth import UNKNOWN, YES
from goeval.go.budget import MOST, Budget
from goeval.go.position import Chain, stones_of
from goeval.reading.capture import as_capture
from goeval.reading.certainty import Assumed
from goeval.reading.fight import Goal
from goeval.reading.line import Line
from goeval.reading.moves import does_as_well
from goeval.reading.question import Question
from goeval.reading.result import Result


def explain(result: Result, budget: Budget) -> Result:
    result = with_living(result, budget.part(MOST))
    move = result.best_move if result.gains else result.main.move
    if move == PASS_POINT and not result.gains:  # a pass shows nothing of why it loses
        move = next(iter(Line.of(result).natural_moves()), move)
    return replace(result, line=_to_the_winner(result) or main_line(result, move, budget))


def main_line(result: Result, first: int, budget: Budget) -> tuple[int, ...]:
    """This move, the toughest natural resistance, and so on until the result can be seen."""
    line = Line.of(result)
    if not line.is_legal(first):
        return (first,)
    return line.then(first).played_out(budget).moves


def _to_the_winner(result: Result) -> tuple[int, ...]:
    """The line that a search left, up to the winner's last move before the loser gives up."""
    line, first_loss = result.line, int(bool(result.gains))
    for turn in range(first_loss, len(line), 2):
        if turn and (line[turn] == PASS_POINT or turn == len(line) - 1):
            return line[:turn]
    return line


def with_living(result: Result, budget: Budget) -> Result:
    fight, mover = result.fight, result.question.mover
    if fight.goal is Goal.CONNECTION:
        return result
    if fight.goal is Goal.RACE:
        own, other = fight.own_first(mover)
        survivors = own * bool(result.gains) + other * (not result.grade)
        return replace(result, living=tuple(stones_of(survivors)))
    if bool(result.grade) == result.question.is_attack:
        return result
    # The group lives if any part of it does, so each string is a question of its own.
    living = [fight.named] if len(fight.group) == 1 else []
    for chain in sorted(set(fight.group) - set(living), key=lambda c: c is not fight.named):
        result, lives = _string_lives(result, chain, budget)
        living += [chain] if lives else []
    return replace(result, living=tuple(stones_of(living)))


def _string_lives(result: Result, chain: Chain, budget: Budget) -> tuple[Result, bool]:
    """For the named string, the result may change too: to a move that saves it, or its capture."""
    fight, question = result.fight, result.question
    if fight.position.is_pass_alive(chain):
        return result, True
    alone = replace(result, question=replace(question, fight=fight.of_string(chain)), second=None)
    if question.visits and chain is not fight.named and _is_caught(alone.question, budget):
        return result, False
    first = None if question.is_attack else [result.best_move]
    found = alone.question.search(result.threats, budget, first)
    if result.verdict_of(found) is UNKNOWN:
        return result.assuming(Assumed.UNFINISHED), True
    if (found.wins is YES) != question.is_attack:
        return result, True
    if chain is fight.named and question.is_attack and found.move and not result.seki:
        return replace(result, line=main_line(result, found.move, budget)), False
    if chain is fight.named and not question.is_attack:
        found = alone.question.search(result.threats, budget)
        saves = result.verdict_of(found) is YES and found.move
        if saves and does_as_well(result, saves, budget) is YES:
            return result.with_move(saves), True
    return result, False


def _is_caught(question: Question, budget: Budget) -> bool:
    """The search for a capture sees further into a chase than an estimate of life does."""
    chase = as_capture(question.fight, question.mover, budget)
    return chase is not None and bool(chase.grade) == question.is_attack
