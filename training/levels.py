"""Fits the scale of ranks to 19x19 games whose records give the players' ranks, or scores it."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean, linear_regression, pvariance
from typing import NamedTuple

import goeval
from goeval.estimate.context import Context
from goeval.play.people import evidence
from goeval.play.ranks import LEVELS, Scale, estimate_rank, find_rank, parse_rank


class Side(NamedTuple):
    """One player of one game."""

    rank: int
    evidence: list[float]


def sides_of(path: Path) -> list[Side]:
    record, found = goeval.load(path), defaultdict(list)
    for turn, (colour, move) in enumerate(record.moves):
        board = record.board(turn)
        board.to_play = colour
        found[colour] += evidence(board, move, *Context().estimate([board]))
    ranks = {colour: find_rank(text or "") for colour, text in record.ranks.items()}
    return [Side(rank, found[c]) for c, rank in ranks.items() if rank is not None and found[c]]


def fit_scale(sides: list[Side]) -> Scale:
    means = [fmean(side.evidence) for side in sides]
    slope, offset = linear_regression([side.rank for side in sides], means)
    misses = [mean - offset - slope * side.rank for side, mean in zip(sides, means, strict=True)]
    of_a_move = fmean(pvariance(side.evidence) for side in sides)
    of_a_game = pvariance(misses) - fmean(of_a_move / len(side.evidence) for side in sides)
    return Scale(offset, slope, max(of_a_game, 0.0), of_a_move)


def score(sides: list[Side], games: int) -> str:
    """On each run of so many sides of one rank."""
    errors, held = [], []
    for rank in {side.rank for side in sides}:
        same = [side.evidence for side in sides if side.rank == rank]
        for start in range(0, len(same) - games + 1, games):
            if found := estimate_rank(same[start : start + games]):
                errors.append(abs(parse_rank(found.rank) - rank))
                held.append(parse_rank(found.weakest) <= rank <= parse_rank(found.strongest))
    if not errors:
        return f"no rank has {games} games"
    return (
        f"from {games}: off by {fmean(errors):.2f} ranks, "
        f"and in the range for {fmean(held):.0%} of {len(errors)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.levels", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--credit", help="fit, and say whose games they are")
    task.add_argument("--score", action="store_true", help="score what goeval ships")
    options = parser.parse_args()
    sides = [side for path in options.files for side in sides_of(path)]
    if options.score:
        print(score(sides, 1), score(sides, 6), sep="\n")
        return
    found = {
        "recipe": "python -m training.levels FILE... --credit TEXT",
        "data": {"games": len(options.files), "credit": options.credit},
        "scale": {name: round(value, 5) for name, value in fit_scale(sides)._asdict().items()},
    }
    LEVELS.write_text(json.dumps(found, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
