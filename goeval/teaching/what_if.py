"""Plays moves in a fight, and says what each one changed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from goeval._core import board as core
from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, Point, player_name
from goeval.go.budget import HALF, Budget
from goeval.go.position import liberties_of
from goeval.pickles import stored
from goeval.reading.certainty import weakest
from goeval.reading.result import Result
from goeval.records.record import Record
from goeval.status.fights import find_fights
from goeval.status.judge import Judge
from goeval.status.solution import Solution, worth
from goeval.teaching.by_points import compared, loss_of
from goeval.teaching.judging import fight_on, read_anew
from goeval.teaching.problem import Problem
from goeval.tsumego.solve import solution
from goeval.words import wording
from goeval.words.certainty import sentence

_MOST_MOVES = 200


@stored
@dataclass(frozen=True, slots=True)
class WhatIf:
    """The fight `before` and `after` the moves `played`, with a sentence on each that mattered.

    `before` is None if there was no fight until they were played.
    """

    played: tuple[str, ...]
    before: Solution | None
    after: Solution
    changes: tuple[str, ...]


def what_if(
    source: Board | Record,
    moves: Iterable[Point],
    point: Point | None = None,
    against: Point | None = None,
    *,
    to_play: str | None = None,
    region: Iterable[Point] | None = None,
    time: float | None = None,
    nodes: int | None = None,
) -> WhatIf:
    """The sides take turns to play `moves`. The rest is as for `solve`.

    The limit is taken three times: before the moves, among them, and after them.
    """
    problem = Problem.of(source, to_play=to_play, point=point, against=against, region=region)
    if isinstance(moves, str | bytes) or not isinstance(moves, Iterable):
        raise GoevalError(f"the moves are a list of points, not {moves!r:.40}")
    return play(problem, list(moves), Budget(time, nodes))[0]


def play(
    problem: Problem, moves: Sequence[Point], limit: Budget, *, only_near: bool = False
) -> tuple[WhatIf, Problem, Result | None]:
    """Also the problem that the moves leave, and its result unless the stones have been taken.

    In a game it is the fight that they are played in, or else the most urgent unless `only_near`.
    """
    if not 0 < len(moves) <= _MOST_MOVES:
        raise GoevalError(f"give from 1 to {_MOST_MOVES} moves to play, as in T10,S11")
    boards = [problem.board]
    for move in moves:
        boards.append(boards[-1].copy())
        boards[-1].play(boards[-1].to_play, move)
    played = tuple(vertex for _, vertex in boards[-1].moves[-len(moves) :])
    left = replace(problem, board=boards[-1], record=None, marked=())
    is_game = problem.point is None and problem.record is None and bool(problem.board.moves)
    near = _fight_near(problem, played, limit.anew()) if is_game else None
    if is_game and only_near and not near:
        raise GoevalError("no fight was found there")
    try:
        before, result = near or problem.solve(limit.anew())
    except GoevalError:  # the moves may make the fight, or play the stone that is named
        after, result = left.solve(limit.anew())
        return WhatIf(played, None, after, ()), left, result
    if result is None:
        said = compared(before, played[0], loss_of(problem, before.move, played[0], limit.anew()))
        after, result = left.solve(limit.anew())
        return WhatIf(played, before, after, (said,)), left, result

    found, changes, last = before, [], result
    among, fight = limit.anew(), result.fight
    for turn, board in enumerate(boards[1:], 1):
        is_last = turn == len(moves)
        budget = limit.anew() if is_last else among.part(1 / (len(moves) - turn))
        earlier, now = found, fight_on(fight, board)
        if now is None:
            found = _captured(earlier, board, boards[-1].to_play)
        else:
            fight, last = now, read_anew(now, board, budget)
            found = solution(last, budget, before.target)
        changes += _change(boards[turn - 1].to_play, played[turn - 1], earlier, found)
        if now is None:
            return WhatIf(played, before, found, (*changes, found.explanation)), left, None
    unchanged = judgement(problem.board.to_play, played[0], before, found)
    return WhatIf(played, before, found, tuple(changes or [unchanged])), left, last


def _fight_near(
    problem: Problem, played: Sequence[str], budget: Budget
) -> tuple[Solution, Result] | None:
    judge, board = Judge(problem.board, problem.context), problem.board
    near = {core.point_of(board, move) for move in played if move != "PASS"}
    near |= judge.position.rim(near)
    for status in find_fights(judge, budget.part(HALF)):
        if not near.isdisjoint(liberties_of(status.group + status.rival)):
            result = read_anew(
                judge.readings.fight(status.group, status.rival, budget), board, budget
            )
            return solution(result, budget, "most-urgent"), result
    return None


def _captured(earlier: Solution, board: Board, to_play: Colour) -> Solution:
    """The side that has just moved on `board` took the stones."""
    loser = board.to_play
    return replace(
        earlier,
        **dict.fromkeys(("best_try", "also", "walls", "region"), ()),  # type: ignore[arg-type]
        outcome="loses" if to_play == loser else "wins",
        ko=None,
        move="PASS",
        line=("PASS",),
        to_play=to_play,
        living=tuple(stone for stone in earlier.stones + earlier.against if board[stone]),
        race=None,
        shut_in=False,
        certainty="proved",
        explanation=f"{player_name(loser)}'s stones have been captured.",
    )


def judgement(colour: Colour, move: str, before: Solution, after: Solution) -> str:
    """On one move, whether or not it changed the fight."""
    if changes := _change(colour, move, before, after):
        return changes[0]
    was_needed = before.outcome != "loses" and before.move != "PASS"
    opening = f"{player_name(colour)} {move} is right" if was_needed else "That changes nothing"
    return f"{opening}: {wording.prospect(after)}. {sentence(after.certainty)}"


def _change(colour: Colour, move: str, before: Solution, after: Solution) -> list[str]:
    was, now = wording.prospect(before), wording.prospect(after)
    if was == now:
        return []
    name = f"{player_name(colour)} {'passes, which' if move == 'PASS' else move}"
    sure = sentence(weakest(before.certainty, after.certainty))
    if worth(after, colour) > worth(before, colour):
        return [f"{name} does better than was read before it: now {now}. {sure}"]
    better = "with no move" if before.move == "PASS" else f"with {before.move}"
    return [f"{name} is a mistake: {better} {was}, and now {now}. {sure}"]
