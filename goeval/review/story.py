"""The game as a whole: each move's rating, the lead, the phases and the turning point."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, get_args

import numpy as np

from goeval.go.board import Colour
from goeval.pickles import stored
from goeval.review.comparing import Comparison
from goeval.review.following import GamePosition, sign
from goeval.review.stakes import stake_of
from goeval.review.themes import faults_of, themes_of
from goeval.words.facts import Theme

Phase = Literal["opening", "middle", "endgame"]

_OPENING = 1 / 8  # of the board has stones when it ends
_ENDGAME = 0.75  # the mean ownership, whoever's, when it starts
_LEAST_FAULT = 1.0  # points


@stored
@dataclass(frozen=True, slots=True)
class Rating:
    """Of one move. It has a `theme` only if it cost a point or more."""

    move: int
    colour: Colour
    played: str
    points: float
    best: str
    phase: Phase
    theme: Theme | None


@stored
@dataclass(frozen=True, slots=True)
class PhaseTally:
    """One player's `moves` in a phase, the `points` that they lost, and the costliest's number."""

    moves: int
    points: float
    costliest: int | None


def ratings(
    played: list[tuple[Colour, str]], positions: list[GamePosition], moves: Mapping[int, Comparison]
) -> list[Rating]:
    """A move that has no comparison, such as a handicap stone, costs nothing."""
    found, phase = [], 0
    for number, ((colour, point), at) in enumerate(zip(played, positions, strict=False), 1):
        phase = max(phase, np.mean(at.board.to_array() != 0) >= _OPENING)
        phase = 2 if phase and np.abs(at.owners).mean() >= _ENDGAME else int(phase)
        points, best, themes = 0.0, point, tuple[Theme, ...]()
        if move := moves.get(number):
            points, best = move.points, move.better
            if points >= _LEAST_FAULT:
                move = replace(move)  # so that what it works out is not kept
                themes = themes_of(stake := stake_of(move), faults_of(move, stake))
        name, theme = get_args(Phase)[phase], next(iter(themes), None)
        found.append(Rating(number, colour, point, points, best, name, theme))
    return found


def phases(per_move: list[Rating]) -> dict[Colour, dict[Phase, PhaseTally]]:
    def tally(colour: Colour, phase: Phase) -> PhaseTally:
        own = [each for each in per_move if (each.colour, each.phase) == (colour, phase)]
        worst = max((each for each in own if each.points), key=lambda r: r.points, default=None)
        points = round(sum((each.points for each in own), 0.0), 1)
        return PhaseTally(len(own), points, worst.move if worst else None)

    return {c: {phase: tally(c, phase) for phase in get_args(Phase)} for c in ("b", "w")}


def leads(positions: list[GamePosition], moves: Mapping[int, Comparison]) -> list[float]:
    """Black's. A position is worth at least as much to its mover as the next one.

    Its own evaluation is averaged with what the next one and the move's cost imply.
    """
    lead = [at.lead for at in positions]
    for number, move in moves.items():
        lead[number] = move.lost.lead
    for number in sorted(moves, reverse=True):
        mover = sign(moves[number].colour)
        own, later = mover * lead[number - 1], mover * lead[number]
        lead[number - 1] = mover * max((own + later + moves[number].points) / 2, later)
    return [round(each, 1) + 0.0 for each in lead]


def turning_point(lead: list[float], result: str | None) -> int | None:
    """The move after which the loser never led again. With no result, the last lead decides."""
    loser = {"B+": -1, "W+": 1}.get((result or "")[:2], -1 if lead[-1] > 0 else 1)
    led = [move for move, points in enumerate(lead) if loser * points > 0]
    return led[-1] + 1 if led and led[-1] + 1 < len(lead) and result != "0" else None
