"""Plays moves in a fight, and says what each one changed."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from goeval._core import board as core
from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, Point, player_name
from goeval.go.budget import Budget
from goeval.go.position import liberties_of
from goeval.pickles import stored
from goeval.reading.certainty import weakest
from goeval.reading.result import Result
from goeval.records.record import Record
from goeval.status.fights import find_fights
from goeval.status.judge import Judge
from goeval.status.solution import Solution, worth
from goeval.teaching.by_points import compared
from goeval.teaching.later import fight_on, read_anew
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
    problem = replace(
        Problem.of(source, None, to_play), point=point, against=against, region=region
    )
    if isinstance(moves, str | bytes) or not isinstance(moves, Iterable):
        raise GoevalError(f"the moves are a list of points, not {moves!r:.40}")
    return play(problem, list(moves), lambda: Budget(time, nodes))[0]


def play(
    problem: Problem, moves: Sequence[Point], limit: Callable[[], Budget]
) -> tuple[WhatIf, Problem, Result | None]:
    """Also the problem that the moves leave, and its result unless the stones have been taken."""
    if not 0 < len(moves) <= _MOST_MOVES:
        raise GoevalError(f"give from 1 to {_MOST_MOVES} moves to play, as in T10,S11")
    boards = [problem.board]
    for move in moves:
        boards.append(boards[-1].copy())
        boards[-1].play(boards[-1].to_play, move)
    played = tuple(vertex for _, vertex in boards[-1].moves[-len(moves) :])
    left = replace(problem, board=boards[-1], record=None, marked=())
    try:
        before, result = _fight_of(problem, played, limit())
    except GoevalError:  # the moves may make the fight, or play the stone that is named
        after, result = left.solve(limit())
        return WhatIf(played, None, after, ()), left, result

    if result is None:
        said = compared(problem, before, played[0], limit())
        after, result = left.solve(limit())
        return WhatIf(played, before, after, (said,)), left, result

    found, changes, last = before, [], result
    among, fight = limit(), result.fight
    for turn, board in enumerate(boards[1:], 1):
        is_last = turn == len(moves)
        budget = limit() if is_last else among.part(1 / (len(moves) - turn))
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


def _fight_of(
    problem: Problem, played: Sequence[str], budget: Budget
) -> tuple[Solution, Result | None]:
    """In a game, the fight that the moves are played in comes before the most urgent one."""
    board = problem.board
    if problem.point is None and problem.record is None and board.moves:
        judge = Judge(board, problem.context)
        near = {core.point_of(board, move) for move in played if move != "PASS"}
        near |= judge.position.rim(near)
        for _, status in find_fights(judge, budget.part(0.4)):
            if not near.isdisjoint(liberties_of(status.group + status.rival)):
                fight = judge.readings.fight(status.group, status.rival, budget)
                result = read_anew(fight, board, budget)
                return solution(result, budget, "most-urgent"), result
    return problem.solve(budget)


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
