"""Confirms or drops a suspect move, with far more reading than the survey could afford."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from goeval._core import board as core
from goeval.go.board import Board, Colour, opponent
from goeval.go.reading.arena import Arena
from goeval.go.reading.budget import Budget
from goeval.go.reading.layout import Chain, Layout
from goeval.go.reading.verdict import Certainty, Detail, Reading
from goeval.go.solve import Solution, solution
from goeval.review.crew import Crew
from goeval.review.moment import turns
from goeval.review.suspects import Suspect

LONGEST_LINE = 25
_FILLING_NODES = 1_000
_NODES = 25_000  # for each of the three questions
_FEWEST_ESTIMATED = 5  # stones at stake
_WORTH = {"loses": 0, "seki": 1, "both-live": 1, "wins": 2}
_CERTAINTIES: tuple[Certainty, ...] = ("estimated", "proved-given-walls", "proved")


@dataclass(frozen=True, slots=True)
class Blunder:
    suspect: Suspect
    board: Board  # before the move
    best: Solution  # for the mover, before the move
    reply: Solution  # for the opponent, after it
    stake: int
    certainty: Certainty


def read(
    board: Board, group: Collection[int], rival: Collection[int], mover: int, budget: Budget
) -> Solution | None:
    """The fight over the strings that hold these stones, or None if it is too hard."""
    layout = Layout(board)
    arena = Arena(layout, _chains(layout, group), _chains(layout, rival))
    reading = Reading(arena, budget.table_mb)
    verdict = reading.read(mover, budget, Detail.LINE)
    return solution(reading, mover, verdict, budget.spent) if verdict.finished else None


def _chains(layout: Layout, stones: Collection[int]) -> list[Chain]:
    chains = dict.fromkeys(layout.chain(stone) for stone in sorted(stones))
    return sorted(chains, key=lambda chain: -len(chain.stones))


def weakest(*found: Solution) -> Certainty:
    return min((each.certainty for each in found), key=_CERTAINTIES.index)


def reread(suspect: Suspect, before: Board, after: Board, crew: Crew) -> Blunder | None:
    """Three readings must agree: the better move works, the played one fails, and so does the
    opponent's answer to the better one, read afresh from that side."""
    group, rival, mover = suspect.group, suspect.rival, suspect.colour
    if not _stands(after, group | rival):
        return None
    best = read(before, group, rival, mover, crew.budget(_NODES))
    played = core.vertex_of(before, suspect.point)
    if best is None or best.outcome == "loses" or best.ko or best.move == played:
        return None
    reply = read(after, group, rival, 3 - mover, crew.budget(_NODES))
    if reply is None or not (stake := _stake(best, reply)):
        return None
    certainty = weakest(best, reply)
    if certainty == "estimated":
        if reply.ko or stake < _FEWEST_ESTIMATED or not suspect.is_borne_out:
            return None
        if not _holds(before, best, suspect, crew):
            return None
    elif rival:
        best, reply = (_run_out(*race, suspect, crew) for race in ((before, best), (after, reply)))
    return Blunder(suspect, before, best, reply, stake, certainty)


def _run_out(board: Board, found: Solution, suspect: Suspect, crew: Crew) -> Solution:
    """The reader stops once it can count a race, but a player wants to see the liberties filled."""
    if found.outcome != "wins" or found.ko:
        return found
    winner, loser = found.to_play, opponent(found.to_play)
    own = found.stones if board[found.stones[0]] == winner else found.against
    board, line = board.copy(), list(found.line[: len(found.line) - 1 | 1])
    for colour, vertex in turns(winner, tuple(line)):
        board.play(colour, vertex)
    stones = suspect.group | suspect.rival
    while len(line) < LONGEST_LINE - 1 and _stands(board, stones):
        fills = [p for p in board.string(own[0]).liberties if board.is_legal(loser, p)]
        if not fills:
            break
        board.play(loser, fill := max(fills, key=lambda p: _liberties_after(board, loser, p)))
        if not _stands(board, stones):
            break
        budget = crew.budget(_FILLING_NODES)
        answer = read(board, suspect.group, suspect.rival, core.colour_of(winner), budget)
        if answer is None or answer.outcome != "wins" or answer.ko or answer.move == "PASS":
            break
        board.play(winner, answer.move)
        line += fill, answer.move
    return replace(found, line=tuple(line)) if len(line) > len(found.line) else found


def _liberties_after(board: Board, colour: Colour, point: str) -> int:
    """Outside liberties go first: the stone that fills one has most liberties of its own."""
    board = board.copy()
    board.play(colour, point)
    return len(board.string(point).liberties)


def _stands(board: Board, stones: Collection[int]) -> bool:
    return all(board[core.indices_of(board, stone)] for stone in stones)


def _stake(best: Solution, reply: Solution) -> int:
    """The stones whose fate differs between the two."""
    if not best.against:
        return len(best.stones) if reply.outcome == "wins" else 0
    could, did = _WORTH[best.outcome], 2 - _WORTH[reply.outcome]
    own, other = best.stones, best.against
    return len(own) * (did == 0) + len(other) * (could == 2 and did < 2)


def _holds(before: Board, best: Solution, suspect: Suspect, crew: Crew) -> bool:
    board = before.copy()
    board.play(best.to_play, best.move)
    if not _stands(board, suspect.group | suspect.rival):
        return True  # it captures
    answer = read(board, suspect.group, suspect.rival, 3 - suspect.colour, crew.budget(_NODES))
    return answer is not None and _WORTH[answer.outcome] + _WORTH[best.outcome] <= 2
