"""How likely a question and a move are to be a book's: log-linear models over a few traits.

`benchmarks/fit_problems.py` fits the weights in `odds.json`. They only choose what is read and
which answer is given, and are no part of a proof.
"""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from goeval.go.position import Group, liberties_of, stones_of
from goeval.reading.escape import escape_chances
from goeval.status.judge import Judge
from goeval.tsumego.candidates import Candidate
from goeval.tsumego.targets import Target

if TYPE_CHECKING:
    from goeval.tsumego.points import PointsSearch

WEIGHTS = Path(__file__).with_name("odds.json")
_RARE = 0.003  # keeps a logarithm finite
_UNSEEN_LOSS = 6.0  # points, for a move that the estimator has not looked at

Traits = Mapping[str, float]


class Guess(NamedTuple):
    """That this move answers the candidate's question, or with no candidate gains the most."""

    candidate: Candidate | None
    move: int
    traits: Traits


@cache
def _weights() -> dict[str, Traits]:
    models: dict[str, Traits] = json.loads(WEIGHTS.read_bytes())["weights"]
    return models


def chances(model: str, choices: Iterable[Traits]) -> list[float]:
    """They add up to 1. The model is "target", before any reading, or "guess"."""
    weights = _weights()[model]
    scores = [sum(weights.get(name, 0) * value for name, value in one.items()) for one in choices]
    best = max(scores, default=0.0)
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds)
    return [one / total for one in odds]


def _size(side: Group) -> float:
    """Stones and the space about them, since a few loose stones may hold a whole corner."""
    return len(stones_of(side)) + len(liberties_of(side)) / 3


def target_traits(judge: Judge, target: Target) -> Traits:
    """What can be seen without reading: the shape, and the ownership with either side to move."""
    life, position, friend = judge.chances, judge.position, target.friend
    sides = [side for side in (target.group, target.rival) if side]
    defended = [life.survival(side, side[0].colour) for side in sides]
    attacked = [life.survival(side, 3 - side[0].colour) for side in sides]
    swing = max(best - worst for best, worst in zip(defended, attacked, strict=True))
    escape = max(escape_chances(position)[chain] for side in sides for chain in side)
    size, is_shut_in = math.log(sum(map(_size, sides))), target.outer is not None
    is_own = target.group[0].colour == (1 if position.board.to_play == "b" else 2)
    return {
        "size": size,
        "liberties": math.log(max(len(liberties_of(side)) for side in sides)),
        "escape": escape,
        "shut in": is_shut_in,
        "shut in, escape": is_shut_in * escape,
        "swing": math.log(max(swing, 0) + 0.05),
        "danger": math.log(1.03 - max(attacked)),
        "hope": math.log(0.03 + min(defended)),
        "part": not target.rival and not set(position.group(target.group[0])) <= set(target.group),
        "kill": not (is_own or target.rival or friend),
        "race": bool(target.rival),
        "race, balance": math.log(min(map(_size, sides)) / max(map(_size, sides))),
        "connect": bool(friend) and is_own,
        "cut": bool(friend) and not is_own,
        "connection, size": bool(friend) * size,
        "friend's size": math.log(_size(friend)) if friend else 0,
        "friend's safety": life.survival(friend, 3 - friend[0].colour) if friend else 0,
    }


def guesses(
    candidates: Mapping[Candidate, Traits], points: "PointsSearch", *, for_points: bool
) -> Iterator[Guess]:
    """For each candidate that has been read, with its target's traits, and `for_points` too."""
    outlooks = points.outlooks
    best = max((outlook.points for outlook in outlooks.values()), default=0.0)
    priors = dict(zip(candidates, chances("target", candidates.values()), strict=True))

    def of_move(move: int) -> Traits:
        loss = best - outlooks[move].points if move in outlooks else _UNSEEN_LOSS
        return {"policy": math.log(points.policy[move] + _RARE), "loss": math.log1p(loss / 2)}

    for move in outlooks if for_points else ():
        seen = of_move(move)
        more = {"points": 1, "points, loss": seen["loss"], "points, gain": math.log(max(best, 1))}
        yield Guess(None, move, {**seen, **more})
    for candidate, traits in candidates.items():
        if (first := candidate.first) is None or (outlooks and for_points and candidate.can_wait):
            continue
        fight = candidate.fight
        read = {
            **traits,
            "region": math.log1p(len(fight.points)),
            "closed": fight.is_closed and not candidate.assumes_no_escape,
            "stake": math.log(candidate.stake + _RARE),
            "matters": candidate.gain > 0,
            "exact": first.is_exact,
            "doubt": first.most_doubt,
            "prior": math.log(priors[candidate] + _RARE),
            "answers": math.log(max(len(candidate.moves), 1)),
        }
        for move, share in candidate.tries.items():
            if share > _RARE or move in candidate.moves:
                seen = of_move(move)
                more = {
                    "share": math.log(share + _RARE),
                    "works": move in candidate.moves,
                    "exact, policy": first.is_exact * seen["policy"],
                    "their move": bool(candidate.second and candidate.second.main.move == move),
                }
                yield Guess(candidate, move, {**read, **seen, **more})
