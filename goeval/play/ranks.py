"""Ranks, and how strong a player seems. As numbers, 1 dan is 1, 1 kyu is 0 and 30 kyu is -29."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from statistics import NormalDist, fmean
from typing import Any, NamedTuple

from goeval.errors import GoevalError
from goeval.pickles import stored

LEVELS = Path(__file__).with_name("levels.json")
WEAKEST, STRONGEST = -29, 9
_SERVERS = 2.0  # ranks, as a deviation
_FEWEST_MOVES = 25
_RANK = re.compile(r"(\d{1,2})[ -]?(k|kyu|d|dan)", re.I)


def find_rank(text: str) -> int | None:
    if not (found := _RANK.fullmatch(text.strip())) or not (count := int(found[1])):
        return None
    rank = 1 - count if found[2][0] in "kK" else count
    return rank if WEAKEST <= rank <= STRONGEST else None


def parse_rank(text: str) -> int:
    if not isinstance(text, str) or (rank := find_rank(text)) is None:
        raise GoevalError(f"{text!r:.40} is no rank: give one from 30k to 9d, such as 10k")
    return rank


def rank_name(rank: float) -> str:
    nearest = min(max(round(rank), WEAKEST), STRONGEST)
    return f"{nearest}d" if nearest > 0 else f"{1 - nearest}k"


@stored
@dataclass(frozen=True, slots=True)
class Rank:
    """An estimate from so many `moves`. The range holds four players in five, or more."""

    rank: str
    weakest: str
    strongest: str
    moves: int


class Scale(NamedTuple):
    """A player's mean evidence is `offset + slope * rank`, with two variances around that.

    Players' ranks have that `mean` and `variance`.
    """

    offset: float
    slope: float
    of_a_game: float
    of_a_move: float
    mean: float
    variance: float


@cache
def fitted() -> dict[str, Any]:
    """What `training/levels.py` found in amateurs' games."""
    found: dict[str, Any] = json.loads(LEVELS.read_bytes())
    return found


def estimate_rank(games: Sequence[Sequence[float]]) -> Rank | None:
    """From the `evidence` of one player's moves in each game. None if there are too few."""
    moves = [evidence for game in games for evidence in game]
    if len(moves) < _FEWEST_MOVES:
        return None
    scale = Scale(**fitted()["scale"])
    spread = scale.of_a_game / sum(map(bool, games)) + scale.of_a_move / len(moves)
    noise = spread / scale.slope**2
    weight = scale.variance / (scale.variance + noise)
    rank = scale.mean + weight * ((fmean(moves) - scale.offset) / scale.slope - scale.mean)
    # A rank means more on one server than on another, and no more games tell how much.
    belief = NormalDist(rank, math.sqrt(weight * noise + _SERVERS**2))
    # The ends are whole ranks, which each stand for half a rank more.
    ends = belief.inv_cdf(0.1) + 0.5, belief.inv_cdf(0.9) - 0.5
    return Rank(rank_name(rank), rank_name(ends[0]), rank_name(ends[1]), len(moves))
