"""Does entropy say which strings of real games are captured soon, better than liberties do?

    python benchmarks/prediction.py GAMES.jsonl --fit 100

GAMES has a game a line, with its `file`. Each model is a logistic regression, fitted on the first
games and scored on the rest. Only node limits apply, so the figures repeat. docs/experiment.md
explains the method.
"""

import argparse
import json
import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

import goeval

HORIZON, NODES, KNOTS, RESAMPLES = 30, 300, 21, 2000
VARIANTS = ("raw", "no-self-atari", "alternating")
MODELS = {
    "neither": (),
    "liberties": ("liberties",),
    **{variant: (variant,) for variant in VARIANTS},
    **{f"liberties, {variant}": ("liberties", variant) for variant in VARIANTS},
    "network": ("network",),
    "network, liberties": ("network", "liberties"),
    **{f"network, liberties, {v}": ("network", "liberties", v) for v in VARIANTS},
}


def strings(record: goeval.Record, every: int) -> Iterator[dict[str, float]]:
    for move in range(every, len(record.moves) - HORIZON + 1, every):
        board = record.board(move)
        later = [record.board(move + step) for step in range(1, HORIZON + 1)]
        owners = goeval.evaluate(board, komi=record.komi or 0, nodes=1).ownership
        for string in board.strings():
            stone, sign = string.stones[0], 1 if string.colour == "b" else -1
            owned = np.mean([sign * owners[indices(board, p)] for p in string.stones])
            yield {
                "captured": any(after[stone] != string.colour for after in later),
                "stones": len(string.stones),
                "to move": board.to_play == string.colour,
                "liberties": len(string.liberties),
                "network": math.atanh(0.999 * owned),
                **{v: goeval.entropy(board, stone, v, nodes=NODES).value for v in VARIANTS},
            }


def indices(board: goeval.Board, vertex: str) -> tuple[int, int]:
    return board.size[1] - int(vertex[1:]), "ABCDEFGHJKLMNOPQRSTUVWXYZ".index(vertex[0])


def curve(values: np.ndarray, fitted: np.ndarray) -> np.ndarray:
    """Columns that add up to any broken line through the quantiles, and one for infinity."""
    finite = np.isfinite(values)
    knots = np.unique(np.quantile(values[fitted & finite], np.linspace(0, 1, KNOTS)))
    lines = [np.interp(values, knots, peak) * finite for peak in np.eye(len(knots))]
    return np.column_stack([*lines, ~finite])


def log_odds(columns: np.ndarray, captured: np.ndarray, fitted: np.ndarray) -> np.ndarray:
    """By Newton's method, with a ridge that keeps the weight of a rare value finite."""
    x, y, weights = columns[fitted], captured[fitted], np.zeros(columns.shape[1])
    for _ in range(25):
        p = 1 / (1 + np.exp(-x @ weights))
        curvature = (x.T * p * (1 - p)) @ x + 0.1 * np.eye(len(weights))
        weights += np.linalg.solve(curvature, x.T @ (y - p) - 0.1 * weights)
    return columns @ weights


def scores(
    odds: np.ndarray, captured: np.ndarray, game: np.ndarray, draws: np.ndarray
) -> np.ndarray:
    """The log loss and the AUC, for each row of `draws`, which says how often each game counts."""
    games = np.eye(draws.shape[1])[game]
    loss = np.logaddexp(0, np.where(captured, -odds, odds))
    yes, no = odds[captured, None], odds[~captured]
    ranked = games[captured].T @ ((yes > no) + (yes == no) / 2) @ games[~captured]
    pairs = (draws @ games[captured].sum(0)) * (draws @ games[~captured].sum(0))
    auc = ((draws @ ranked) * draws).sum(1) / pairs
    return np.array([draws @ (loss @ games) / (draws @ games.sum(0)), auc])


def interval(values: np.ndarray, form: str) -> str:
    low, high = np.percentile(values[1:], [2.5, 97.5])
    return f"{values[0]:{form}} ({low:{form}} to {high:{form}})"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--fit", type=int, default=100, help="games to fit the models on")
    parser.add_argument("--every", type=int, default=40, metavar="N", help="take every Nth move")
    options = parser.parse_args()
    files = [json.loads(line)["file"] for line in options.games.read_text().splitlines()]
    games = enumerate(goeval.load(options.games.parent / file) for file in files)
    rows = [row | {"game": n} for n, record in games for row in strings(record, options.every)]
    table = {key: np.array([row[key] for row in rows]) for key in rows[0]} if rows else {}
    if not rows or not table["game"].min() < options.fit <= table["game"].max():
        parser.error("there must be games both to fit and to score")
    fitted = table["game"] < options.fit
    captured = table["captured"][~fitted]
    held_out, game = np.unique(table["game"][~fitted], return_inverse=True)
    even = np.full(count := len(held_out), 1 / count)
    draws = np.vstack(
        [np.ones(count), np.random.default_rng(0).multinomial(count, even, RESAMPLES)]
    )
    print(f"Fitted on {fitted.sum():,} strings; scored on {len(game):,} from {count} games,")
    print(f"of which {captured.sum():,} were captured within {HORIZON} moves\n")

    print("| Model | Log loss | AUC | Against | Log loss | AUC |\n" + "|---" * 6 + "|")
    found = {}
    for name, measures in MODELS.items():
        curves = [curve(table[key].astype(float), fitted) for key in ("stones", *measures)]
        odds = log_odds(np.column_stack([table["to move"], *curves]), table["captured"], fitted)
        found[name] = scores(odds[~fitted], captured, game, draws)
        base = "liberties" if name in VARIANTS else ", ".join(measures[:-1]) or "neither"
        cells = [interval(each, ".4f") for each in found[name]]
        changes = [interval(each, "+.4f") for each in found[name] - found[base]]
        print("|", " | ".join([name, *cells, base, *changes]), "|")


if __name__ == "__main__":
    main()
