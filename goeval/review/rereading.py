"""Confirms or drops a suspect move, with far more reading than the survey could afford."""

import math
from dataclasses import dataclass, replace

from goeval.go.board import Board, opponent
from goeval.go.reading.certainty import Certainty, weakest
from goeval.go.solve import Solution
from goeval.review.crew import Crew
from goeval.review.duel import WORTH, Duel, liberties_of
from goeval.review.survey import LIGHT, Scene
from goeval.review.suspects import FEWEST_STONES, Suspect, next_chance

_TURNS = 4  # that are tried for one suspect
_EARLIER, _LATER = -1, 1
_MOST_LIBERTIES = 12  # the death of a group with more lies too deep for an estimate
_LARGE_BOARD = 200  # points; on a larger one, four stones are often given up by choice


@dataclass(frozen=True, slots=True)
class Blunder:
    suspect: Suspect
    board: Board  # before the move
    best: Solution  # for the mover, before the move
    reply: Solution  # for the opponent, after it
    stake: int
    certainty: Certainty


def reread(suspect: Suspect, scenes: list[Scene], crew: Crew) -> Blunder | None:
    """The blunder at this move, or a few turns from it if that is where the fight was lost."""
    step = 0
    for _ in range(_TURNS if suspect.stake >= LIGHT else 1):
        boards = scenes[suspect.move - 1].board, scenes[suspect.move].board
        found = _judge(suspect, *boards, crew)
        if suspect.rival and not isinstance(found, Blunder):
            found = _judge(replace(suspect, rival=frozenset()), *boards, crew)
        if not isinstance(found, int):
            return found
        if found == -step or not (other := next_chance(scenes, suspect, step := found)):
            break
        suspect = other
    return None


def _judge(suspect: Suspect, before: Board, after: Board, crew: Crew) -> Blunder | int | None:
    """_EARLIER if the fight was already lost, _LATER if it was not yet, None if in doubt."""
    duel = Duel(suspect.group, suspect.rival, crew)
    mover, played = after.moves[-1]
    best = duel.read(before, mover) if duel.stands(after) else None
    if best is None or best.ko:
        return None
    if best.outcome == "loses":
        return _EARLIER
    if best.move == played:
        return _LATER
    reply = duel.read(after, opponent(mover))
    if reply is None:
        return None
    if not (stake := _stake(best, reply)):
        return _LATER
    blunder = Blunder(suspect, before, best, reply, stake, weakest(best.certainty, reply.certainty))
    if stake < FEWEST_STONES:
        return None
    if blunder.certainty == "estimated":
        return blunder if _is_credible(blunder, after, duel) else None
    if not suspect.rival:
        return blunder
    return replace(blunder, best=duel.run_out(before, best), reply=duel.run_out(after, reply))


def _stake(best: Solution, reply: Solution) -> int:
    """The stones whose fate differs between the two."""
    if not best.against:
        return len(best.stones) if reply.outcome == "wins" else 0
    could, did = WORTH[best.outcome], 2 - WORTH[reply.outcome]
    own, other = best.stones, best.against
    return len(own) * (did == 0) + len(other) * (could == 2 and did < 2)


def _is_credible(blunder: Blunder, after: Board, duel: Duel) -> bool:
    """A false alarm costs more than a silence, so an estimate has much to pass."""
    suspect, before, best, reply = blunder.suspect, blunder.board, blunder.best, blunder.reply
    if reply.ko or not suspect.is_borne_out:
        return False
    if suspect.rival and not best.outcome == reply.outcome == "wins":
        return False  # only one side's fate changes, so it is judged again without the other
    is_own = before[best.stones[0]] == best.to_play
    board, kill = (after, reply) if is_own else (before, best)
    tactic = duel.tactic(board, kill.to_play)
    if tactic and tactic.success:
        if blunder.stake == FEWEST_STONES and math.prod(board.size) > _LARGE_BOARD:
            return False
    elif blunder.stake < LIGHT or len(liberties_of(before, best.stones)) > _MOST_LIBERTIES:
        return False
    elif not (is_own or suspect.rival):
        # The game cannot bear out a kill that was never played, and runners are hard to read.
        killed = before.copy()
        killed.play(best.to_play, best.move)
        if duel.stands(killed) and duel.has_exits(killed):
            return False
    # The opponent tries the points that mattered in the other line, or in this one.
    tries = {reply.move, *best.line[2:3], after.moves[-1][1] if suspect.is_local else "PASS"}
    return duel.holds(before, best, tries) and duel.holds(after, reply, [best.move])
