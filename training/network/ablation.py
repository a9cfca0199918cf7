"""Does entropy help a network? Trains a small one with and without it, and without liberties.

    python -m training.network.ablation TEACHER GAMES HELD_OUT

The arguments are those of `training.network`. Each arm sees the same batches.
"""

import argparse
import statistics
from pathlib import Path

import numpy as np
import torch

from goeval._core.entropy import INPUT_PLANES
from training.network.curriculum import MAIN
from training.network.games import read_games
from training.network.hardware import DEVICE
from training.network.katago_model import KataGoModel
from training.network.labelling import shelf_of
from training.network.learner import Learner
from training.network.lines import Material
from training.network.losses import validate
from training.network.model import SHIPPED, Network, load_network
from training.network.playing import record
from training.network.shelf import Shelf
from training.network.tables import Table

BLOCKS, WIDTH, RATE = 2, 32, 0.003
STONES = ["board", "line", "own", "enemy", "ko", "last-1", "last-2", "last-3"]
LIBERTIES = [name for name in INPUT_PLANES if name.startswith("liberties")]
ENTROPY = ["own-entropy", "enemy-entropy"]
ARMS = {
    "stones": STONES,
    "stones, entropy": STONES + ENTROPY,
    "stones, liberties": STONES + LIBERTIES,
    "stones, liberties, entropy": STONES + LIBERTIES + ENTROPY,
}


def trained(names: list[str], seed: int, shelf: Shelf, steps: int, batch: int) -> Network:
    torch.manual_seed(seed)
    kept = torch.tensor([name in names for name in INPUT_PLANES], device=DEVICE)[:, None, None]
    network = Network(BLOCKS, WIDTH)
    network.stem.register_forward_pre_hook(lambda _, inputs: inputs[0] * kept)
    learner = Learner(network, batch)
    for step in range(steps):
        learner.step(shelf, MAIN, RATE * min(2 * (1 - step / steps), 1))
    return learner.average


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    for name in ("teacher", "games", "held_out"):
        parser.add_argument(name, type=Path)
    for name, default in {"seeds": 3, "steps": 1000, "batch": 64, "positions": 25_000}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args(arguments)
    teacher, scout = KataGoModel(args.teacher), load_network(SHIPPED).to(DEVICE)

    def labelled(games: Path, positions: int) -> Shelf:
        material = Material(MAIN, read_games(games), np.random.default_rng(1))
        table = Table(material, {record: 1}, args.batch)
        return shelf_of(table, positions // args.batch + 1, teacher, scout)

    shelf, held_out = (
        labelled(args.games, args.positions),
        labelled(args.held_out, args.positions // 50),
    )
    for arm, names in ARMS.items():
        networks = (
            trained(names, seed, shelf, args.steps, args.batch) for seed in range(args.seeds)
        )
        results = [validate(network, held_out, args.batch) for network in networks]
        print(arm)
        for figure in results[0]:
            values = [result[figure] for result in results]
            print(f"  {figure}: {statistics.mean(values):.4f}, by seed", *values, flush=True)


if __name__ == "__main__":
    main()
