"""Scores one look of the built-in network, beside other weights and KataGo.

    python benchmarks/one_look.py games    LABELS.jsonl [--skip GAMES] [--every N] [PEERS]
    python benchmarks/one_look.py problems FOLDER... [--every N] [PEERS]

PEERS are `--weights FILE.onnx...` and `--katago MODEL`. LABELS has a game a line: its `file`, and
for each position Black's `lead` before komi and the `best` move, each move's `loss`, and each
stone's `survival` at some moves. A FOLDER has problems, and their first moves in answers.json.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import mean

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from whole_board import ONE_THREAD, one_look

import goeval
from goeval.estimate.estimator import Estimator
from goeval.estimate.inputs import index_of, vertex_at
from goeval.estimate.network import Network

KOMI = 7.5
Marks = Iterator[tuple[str, float]]


def games(estimator: Estimator, options: argparse.Namespace) -> Marks:
    """A move's cost is measured twice: as the fall in the lead, and by the estimator's `cost`."""
    (labels,) = options.paths
    for row in map(json.loads, labels.read_text().splitlines()[options.skip :]):
        record, best = goeval.load(labels.parent / row["file"]), row["best"].split()
        for turn in range(len(best) % options.every, len(record.moves), options.every):
            board, (colour, move) = record.board(turn), record.moves[turn]
            board.to_play = colour
            before, after = estimator.estimate([board, record.board(turn + 1)], komi=KOMI)
            fall = (before.lead - after.lead) * (1 if colour == "b" else -1)
            yield "first choice", vertex_at(board, int(before.policy.argmax())) == best[turn]
            yield "lead error", abs(before.lead + KOMI - row["lead"][turn])
            yield "fall error", abs(fall - row["loss"][turn])
            if before.cost is not None:
                yield (
                    "cost error",
                    abs(float(before.cost[index_of(board, move)]) - row["loss"][turn]),
                )
        for turn, owners in row["survival"].items():
            for stone, chance in one_look(estimator, record.board(int(turn))).items():
                yield "survival error", abs(chance - (owners[stone] + 1) / 2)


def problems(estimator: Estimator, options: argparse.Namespace) -> Marks:
    """Among the moves within two lines of a stone."""
    for folder in options.paths:
        answers = json.loads((folder / "answers.json").read_text())
        for name in sorted(answers)[:: options.every]:
            board = goeval.load(folder / name).board(0)
            is_local = sliding_window_view(np.pad(board.to_array(), 2), (5, 5)).any((2, 3)).ravel()
            policy = estimator.estimate([board], komi=KOMI)[0].policy[:-1] * is_local
            is_right = [vertex_at(board, int(k)) in answers[name] for k in (-policy).argsort()[:3]]
            yield folder.name, is_right[0]
            yield "first choice", is_right[0]
            yield "in the first three", any(is_right)


def main() -> None:
    measures = {measure.__name__: measure for measure in (games, problems)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("paths", type=Path, nargs="+")
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--every", type=int, default=1, help="of the moves or the problems")
    parser.add_argument("--weights", type=Path, nargs="+", default=[])
    parser.add_argument("--katago", metavar="MODEL")
    options = parser.parse_args()
    with ExitStack() as stack:
        estimators: dict[str, Estimator] = {"built-in": Network()}
        estimators |= {path.name: Network(weights=path) for path in options.weights}
        if options.katago:
            katago = goeval.KataGo(options.katago, settings=ONE_THREAD)
            estimators["KataGo"] = stack.enter_context(katago)
        for name, estimator in estimators.items():
            marks = defaultdict(list)
            for figure, mark in measures[options.measure](estimator, options):
                marks[figure].append(float(mark))
            print(name, *(f"{k}: {mean(v):.4f} of {len(v)}" for k, v in marks.items()), sep="\n  ")


if __name__ == "__main__":
    main()
