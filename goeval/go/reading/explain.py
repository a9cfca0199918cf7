"""What a result means on the board: how play goes on, and which stones survive."""

from dataclasses import replace

from goeval._core.board import PASS_POINT, vertex_of
from goeval._core.truth import UNKNOWN, YES
from goeval.go.position import Chain, stones_of
from goeval.go.reading.budget import Budget
from goeval.go.reading.certainty import Assumed
from goeval.go.reading.fight import Goal
from goeval.go.reading.moves import keeps
from goeval.go.reading.result import Grade, Result

_LONGEST_LINE = 60
_SHORTEST_ESTIMATE = 5  # past a position that looks settled, the loser's tries only wander
_LONGEST_ESTIMATE = 15
_SETTLED = 0.03
_NODES_PER_MOVE = 2000


def explain(result: Result, budget: Budget) -> Result:
    result = _with_living(result, budget.part(0.9))
    move = result.best_move if result.gains else result.shown.move
    return replace(result, line=result.line or main_line(result.shown, move, budget))


def main_line(result: Result, first: int, budget: Budget) -> tuple[int, ...]:
    """This move, the stiffest resistance, and so on until the result is plain.

    It stops where a side has nothing left to try, or the deciding ko has been taken.
    """
    question, board = result.question, result.fight.position.board.copy()
    line: list[int] = []
    move: int | None = first
    while move is not None and len(line) < _LONGEST_LINE:
        colour, vertex = "bw"[(question.mover - 1 + len(line)) % 2], vertex_of(board, move)
        gives_up = move == PASS_POINT and line and board.ko is None
        if gives_up or not board.is_legal(colour, vertex):
            break
        board.play(colour, vertex)
        line.append(move)
        if question.begin(result.threats, line).judge().reason not in (None, "counted", "ladder"):
            break
        if board.ko is not None and Grade.FAILS < result.grade < Grade.WORKS:
            break
        move = _next_move(result, line, budget.part(0.5, nodes=_NODES_PER_MOVE))
    while len(line) > 1 and line[-1] == PASS_POINT:
        line.pop()
    return tuple(line) or (first,)


def _next_move(result: Result, line: list[int], budget: Budget) -> int | None:
    question = result.question
    if not question.visits:
        proof = question.prove(result.threats, budget, after=line)
        return None if proof.wins is UNKNOWN else proof.move
    found = question.mcts(result.threats, budget, after=line)
    looks_settled = abs(found.static_value - (found.value > 0.5)) < _SETTLED
    is_over = len(line) >= (_SHORTEST_ESTIMATE if looks_settled else _LONGEST_ESTIMATE)
    return None if is_over else found.move


def _with_living(result: Result, budget: Budget) -> Result:
    fight, mover = result.fight, result.question.mover
    if fight.goal is Goal.RACE:
        own, other = fight.own_first(mover)
        survivors = own * bool(result.gains) + other * (not result.grade)
        return replace(result, living=tuple(stones_of(survivors)))
    if bool(result.grade) == result.question.is_attack:
        return result
    # The group lives if any part of it does, so each string is a question of its own.
    living = [fight.named] if len(fight.group) == 1 else []
    unread = sorted(set(fight.group) - set(living), key=lambda chain: chain is not fight.named)
    for left, chain in zip(range(len(unread), 0, -1), unread, strict=True):
        result, lives = _string_lives(result, chain, budget.part(max(1 / left, 0.5)))
        living += [chain] * lives
    return replace(result, living=tuple(stones_of(living)))


def _string_lives(result: Result, chain: Chain, budget: Budget) -> tuple[Result, bool]:
    """For the named string, the result may change too: to a move that saves it, or its capture."""
    fight, question = result.fight, result.question
    if fight.position.is_pass_alive(chain):
        return result, True
    alone = replace(result, question=replace(question, fight=fight.part(chain)), second=None)
    first = None if question.is_attack else [result.best_move]
    found = alone.question.search(result.threats, budget, first)
    if result.trusted(found) is UNKNOWN:
        return result.assuming(Assumed.UNFINISHED), True
    if (found.wins is YES) != question.is_attack:
        return result, True
    if chain is fight.named and question.is_attack and found.move and not result.seki:
        return replace(result, line=main_line(result, found.move, budget)), False
    if chain is fight.named and not question.is_attack:
        found = alone.question.search(result.threats, budget)
        saves = result.trusted(found) is YES and found.move
        if saves and keeps(result, saves, budget) is YES:
            return result.with_move(saves), True
    return result, False
