"""Fits the model that ranks a mistake's themes, to moves that teachers faulted."""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from goeval.estimate.cache import Cache
from goeval.estimate.context import Context
from goeval.go.board import Board, Point
from goeval.review.choosing import rate
from goeval.review.following import follow
from goeval.review.themes import WEIGHTS, features
from goeval.review.workers import Workers
from training.network.games import read_games

_STEPS, _RATE, _DECAY = 3000, 0.3, 0.004


def features_of(board: Board, move: Point) -> dict[str, float]:
    later = board.copy()
    later.play(board.to_play, move)
    cache, workers = Cache(Context()), Workers(effort=0.1)
    positions = follow([board, later].__getitem__, 2, cache.context, workers)
    return features(rate(positions, 1, cache, workers)[1])


def fit(rows: NDArray[np.float64], labels: NDArray[np.intp]) -> NDArray[np.float64]:
    """Multinomial logistic regression, in which every theme weighs the same. The bias is first."""
    mean, spread = rows.mean(0), rows.std(0)
    mean[0], spread[spread == 0] = 0, 1
    rows, wanted = (rows - mean) / spread, np.eye(labels.max() + 1)[labels]
    shares = 1 / np.bincount(labels)[labels, None] / wanted.shape[1]
    weights = np.zeros((rows.shape[1], wanted.shape[1]))
    for _ in range(_STEPS):
        odds = np.exp(rows @ weights)
        errors = (odds / odds.sum(1, keepdims=True) - wanted) * shares
        weights -= _RATE * (rows.T @ errors + _DECAY * weights)
    weights /= spread[:, None]
    weights[0] -= mean @ weights
    return weights


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.themes", description=__doc__)
    parser.add_argument("games", type=Path, help="in the form of training/network/games.py")
    parser.add_argument("labels", type=Path, help="JSON lines with a game, a move and a fault")
    parser.add_argument("--skip", type=int, default=100, help="of each fault, kept for scoring")
    parser.add_argument("--most", type=int, default=800, help="of each fault")
    parser.add_argument("--credit", required=True, help="whose games and labels they are")
    options = parser.parse_args()
    games, faults = {game.name: game for game in read_games(options.games)}, defaultdict(list)
    for row in map(json.loads, options.labels.read_text().splitlines()):
        if "fault" in row:
            faults[row["fault"]].append((games[row["game"]], row["move"] - 1))
    cases = [
        (label, features_of(game.board(turn), game.move(turn)[1]))
        for label, moves in enumerate(faults.values())
        for game, turn in moves[options.skip :][: options.most]
        if game.move(turn)[1] != "PASS"
    ]
    rows = np.array([[*seen.values()] for _, seen in cases])
    weights = fit(rows, np.array([label for label, _ in cases])).round(2).T.tolist()
    found = {
        "recipe": "python -m training.themes GAMES LABELS --credit TEXT",
        "data": {"moves": len(cases), "credit": options.credit},
        "features": [*cases[0][1]],
        "weights": dict(zip(faults, weights, strict=True)),
    }
    WEIGHTS.write_text(json.dumps(found) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
