"""Does entropy help a network? Trains a small one with and without it, and without liberties.

    python -m training.network.ablation WORK

WORK has the examples that `python -m training.network` made. Each arm sees the same batches.
"""

import argparse
import statistics
from functools import partial
from pathlib import Path

import torch

from goeval._core.entropy import INPUT_PLANES
from training.network.batches import Batch, Library
from training.network.fitting import Run, validate
from training.network.hardware import DEVICE

BLOCKS, WIDTH, BATCH = 2, 32, 64
STONES = ["board", "line", "own", "enemy", "ko", "last-1", "last-2", "last-3"]
LIBERTIES = [name for name in INPUT_PLANES if name.startswith("liberties")]
ENTROPY = ["own-entropy", "enemy-entropy"]
ARMS = {
    "stones": STONES,
    "stones, entropy": STONES + ENTROPY,
    "stones, liberties": STONES + LIBERTIES,
    "stones, liberties, entropy": STONES + LIBERTIES + ENTROPY,
}


def only(kept: torch.Tensor, batch: Batch) -> Batch:
    return batch._replace(planes=batch.planes * kept)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--steps", type=int, default=1000)
    args = parser.parse_args()
    library = Library(args.work.glob("*-19x19.examples"), BATCH)
    for arm, names in ARMS.items():
        kept, results = torch.tensor([name in names for name in INPUT_PLANES], device=DEVICE), []
        for seed in range(1, args.seeds + 1):
            run, censor = Run(BLOCKS, WIDTH, seed), partial(only, kept)
            run.train(library, args.steps, args.steps // 2, censor=censor)
            results.append(validate(run.network, map(censor, library.shelves["19x19"].held_out())))
        print(arm)
        for figure in results[0]:
            values = [result[figure] for result in results]
            print(f"  {figure}: {statistics.mean(values):.4f}, by seed", *values, flush=True)


if __name__ == "__main__":
    main()
