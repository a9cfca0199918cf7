"""Fits the scale of ranks, and what is usually lost at each, or scores the scale."""

import argparse
import json
import re
from collections import defaultdict
from pathlib import Path
from statistics import fmean, linear_regression, pvariance
from typing import NamedTuple, get_args

import numpy as np

import goeval
from goeval.estimate.context import Context
from goeval.play.people import evidence
from goeval.play.ranks import LEVELS, Scale, estimate_rank, find_rank, parse_rank, rank_name
from goeval.records.tree import Node, new_game, to_sgf
from goeval.review.story import Phase
from goeval.words.facts import Theme
from training.network.games import Game, read_games

GAMES, SHORTEST, REVIEWED = 130, 120, 6  # about so many games, of more moves; one in so many
RARE = 0.05  # of all the points lost


class Side(NamedTuple):
    """One player of one game."""

    rank: int
    evidence: list[float]


def sides_of(record: goeval.Record) -> list[Side]:
    found = defaultdict(list)
    for turn, (colour, move) in enumerate(record.moves):
        board = record.board(turn)
        board.to_play = colour
        found[colour] += evidence(board, move, *Context().estimate([board]))
    ranks = {colour: find_rank(text or "") for colour, text in record.ranks.items()}
    return [Side(rank, found[c]) for c, rank in ranks.items() if rank is not None and found[c]]


def fit_scale(sides: list[Side]) -> Scale:
    means = [fmean(side.evidence) for side in sides]
    ranks = [side.rank for side in sides]
    slope, offset = linear_regression(ranks, means)
    misses = [mean - offset - slope * side.rank for side, mean in zip(sides, means, strict=True)]
    of_a_move = fmean(pvariance(side.evidence) for side in sides)
    of_a_game = pvariance(misses) - fmean(of_a_move / len(side.evidence) for side in sides)
    return Scale(offset, slope, max(of_a_game, 0.0), of_a_move, fmean(ranks), pvariance(ranks))


def fit_usual(reviews: list[goeval.Review]) -> dict[str, list[float]]:
    """For each phase and theme, the points lost a move at 1 kyu and their growth for each rank.

    A few large fights sway a theme's growth, so it is averaged with that of all moves. A rare theme
    takes that alone.
    """
    moves = [
        (rank, rating)
        for review in reviews
        for rating in review.per_move
        if (rank := find_rank(review._record.ranks[rating.colour] or "")) is not None
    ]
    whole = _exponential([(rank, rating.points) for rank, rating in moves])[1]
    total, found = sum(rating.points for _, rating in moves), {}
    for phase in get_args(Phase):
        found[phase] = _exponential([(rank, r.points) for rank, r in moves if r.phase == phase])
    for theme in get_args(Theme):
        losses = [(rank, r.points * (r.theme == theme)) for rank, r in moves]
        is_rare = sum(points for _, points in losses) < RARE * total
        slope = whole if is_rare else (whole + _exponential(losses)[1]) / 2
        found[theme] = _exponential(losses, slope)
    return found


def _exponential(losses: list[tuple[int, float]], slope: float | None = None) -> list[float]:
    """As Poisson regression: the curve has the data's sum, and the data's mean rank of a point."""
    ranks, points = np.array(losses).T
    if slope is None:
        slopes = np.linspace(-0.2, 0.1, 301)
        centres = [np.average(ranks, weights=np.exp(each * ranks)) for each in slopes]
        slope = float(np.interp(np.average(ranks, weights=points), centres, slopes))
    return [round(float(points.sum() / np.exp(slope * ranks).sum()), 5), round(slope, 4)]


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


def record_of(game: Game) -> goeval.Record:
    board = game.board(0)
    root = node = new_game(board)
    for colour, rank in zip("BW", game.ranks.split(), strict=True):
        root.set(f"{colour}R", rank_name(int(rank)))
    for turn in range(game.length):
        node.children.append(node := Node().add_move(board, *game.move(turn)))
    return goeval.load(to_sgf(root))


def sample(path: Path) -> list[Game]:
    """From the whole file, since what a rank meant changed over the years."""
    games = [game for game in read_games(path) if "?" not in game.ranks and game.length > SHORTEST]
    return games[:: max(len(games) // GAMES, 1)]


def write(sides: list[Side], reviews: list[goeval.Review], credit: str) -> None:
    found = {
        "recipe": "python -m training.levels GAMES --credit TEXT",
        "data": {"players": len(sides), "reviews": len(reviews), "credit": credit},
        "scale": {name: round(value, 5) for name, value in fit_scale(sides)._asdict().items()},
        "usual": fit_usual(reviews),
    }
    text = re.sub(r"\[\s+(\S+)\s+(\S+)\s+\]", r"[\1 \2]", json.dumps(found, indent=2))
    LEVELS.write_text(text + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.levels", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--credit", help="fit to the network's file of games, and say whose they are")
    task.add_argument("--score", action="store_true", help="score on 19x19 records with ranks")
    options = parser.parse_args()
    if options.score:
        sides = [side for path in options.files for side in sides_of(goeval.load(path))]
        print(score(sides, 1), score(sides, 6), sep="\n")
        return
    records = [record_of(game) for path in options.files for game in sample(path)]
    reviews = [*map(goeval.review_game, records[::REVIEWED])]
    write([side for record in records for side in sides_of(record)], reviews, options.credit)


if __name__ == "__main__":
    main()
