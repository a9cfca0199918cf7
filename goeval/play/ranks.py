"""Ranks as numbers: 1 dan is 1, 1 kyu is 0 and 30 kyu is -29."""

import re

from goeval.errors import GoevalError

WEAKEST, STRONGEST = -29, 9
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
