"""Labels positions and trains on them by turns, for so many minutes.

    python -m training.network TEACHER GAMES HELD_OUT OUT.pt [--start WEIGHTS.pt]

TEACHER is a KataGo model. GAMES and HELD_OUT are made by `training.network.packing`. The weights
and their figures are saved every minute, and `training.network.export` turns them into ONNX.
"""

import argparse
import json
import os
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import torch

from training.network.curriculum import COURSES, MAIN, WINDOW_STEPS
from training.network.games import read_games
from training.network.hardware import HAS_GPU
from training.network.katago_model import KataGoModel
from training.network.labelling import Labeller, shelf_of
from training.network.learner import Learner
from training.network.lines import Material, Size
from training.network.losses import validate
from training.network.model import Network, load_network, save_network
from training.network.playing import record
from training.network.problems import problem
from training.network.tables import Table
from training.network.workers import Worker

# Shares of the time.
_FIRST_STEP = 0.08
_LABELLING, _LABELLED_BY = 0.44, 0.6
_COOLING = 0.6  # over which the learning rate falls to nothing

_HELD_OUT_ROUNDS = 16
_STEPS_AT_ONCE = 12 if HAS_GPU else 1


class Run:
    def __init__(self, args: argparse.Namespace, workers: list[Worker]) -> None:
        self._args, self._began = args, time.monotonic()
        self._rng = np.random.default_rng(args.seed)
        torch.manual_seed(args.seed)
        self._labeller = Labeller(workers, args.positions, args.batch)
        network = load_network(args.start) if args.start else Network(args.blocks, args.width)
        self._learner, self._teacher = Learner(network, args.batch), KataGoModel(args.teacher)
        self._spent = {"labelling": 0.0, "training": 0.0}
        games = read_games(args.held_out)
        self._held_out = {
            name: shelf_of(
                Table(Material(MAIN, games, self._rng), {source: 1}, args.batch // 2),
                _HELD_OUT_ROUNDS,
                self._teacher,
                self._learner.average,
            )
            for name, source in {"games": record, "problems": problem}.items()
        }

    def learn(self) -> None:
        seconds, saved = 60 * self._args.minutes, -np.inf
        while (share := ((start := time.monotonic()) - self._began) / seconds) < 1:
            if start - saved > 60:
                saved = start
                self._save()
            elif self._is_labelling_due(share, seconds):
                self._labeller.label_a_table(self._teacher, self._learner.average)
                self._spent["labelling"] += time.monotonic() - start
            else:
                self._train(self._args.rate * min((1.003 - share) / _COOLING, 1))
                self._spent["training"] += time.monotonic() - start
        self._save()

    def _is_labelling_due(self, share: float, seconds: float) -> bool:
        """Labels come in as it learns, so that the problems are those that it still fails."""
        fullness, due = self._labeller.fullness, _LABELLING * min(share / _LABELLED_BY, 1) ** 0.8
        is_behind = share < _FIRST_STEP or self._spent["labelling"] < due * seconds
        return fullness == 0 or (fullness < 1 and is_behind)

    def _train(self, rate: float) -> None:
        views: dict[tuple[Size, Size], float] = {}
        for size, course in COURSES.items():
            views[size, size] = course.steps
            views |= {(size, window): WINDOW_STEPS for window in course.windows}
        chances = np.array(list(views.values()))
        for k in self._rng.choice(len(views), _STEPS_AT_ONCE, p=chances / chances.sum()):
            size, seen = list(views)[k]
            self._learner.step(self._labeller.shelves[size], seen, rate)
        if HAS_GPU:
            torch.cuda.synchronize()

    def _save(self) -> None:
        network, args = self._learner.average, self._args
        figures = {
            "teacher": args.teacher.name,
            "seed": args.seed,
            "seconds": {name: round(seconds) for name, seconds in self._spent.items()},
            "steps": self._learner.steps,
            "positions": {
                "{}x{}".format(*size): shelf.count for size, shelf in self._labeller.shelves.items()
            },
            "held out": {
                name: validate(network, shelf, args.batch) for name, shelf in self._held_out.items()
            },
        }
        print(json.dumps(figures), flush=True)
        save_network(network, args.out)
        args.out.with_suffix(".json").write_text(json.dumps(figures, indent=2) + "\n")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name in ("teacher", "games", "held_out", "out"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--start", type=Path, help="weights to carry on from")
    parser.add_argument("--blocks", type=int, default=10, help="of a new network")
    parser.add_argument("--width", type=int, default=96, help="of a new network")
    parser.add_argument("--minutes", type=float, default=26)
    parser.add_argument("--positions", type=int, default=5_000_000, help="at most; 11 kB each")
    parser.add_argument("--batch", type=int, default=1024, help="8 or more")
    parser.add_argument("--rate", type=float, default=0.001)
    parser.add_argument("--workers", type=int, default=max((os.cpu_count() or 1) - 2, 1))
    parser.add_argument("--seed", type=int, default=3)
    args = parser.parse_args(arguments)
    torch.backends.cuda.matmul.allow_tf32 = True
    with ExitStack() as stack:
        workers = [
            stack.enter_context(closing(Worker(args.games, part, args.workers, args.seed)))
            for part in range(args.workers)
        ]
        Run(args, workers).learn()


if __name__ == "__main__":
    main()
