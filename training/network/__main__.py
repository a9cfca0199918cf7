"""Makes the built-in network's weights from a seed, in about three hours of one core.

    python -m training.network TEACHER WORK [--games ROOT --credit TEXT]

TEACHER is a KataGo model. WORK is a folder for examples and checkpoints: run the command again, and
it carries on. The network learns from the teacher's labels, plays games for the teacher to label,
and learns again.
"""

import argparse
import random
import shlex
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch

from goeval.estimate.network import WEIGHTS
from goeval.weights import write_weights
from training.network.batches import Library
from training.network.examples import file_of, open_teacher, save
from training.network.export import to_onnx
from training.network.fitting import Run, validate
from training.network.records import label_record, unscored_games
from training.network.sekis import seki_examples
from training.network.selfplay import Size, student_examples, teacher_game
from training.network.variations import variation_examples

SEED = 1
BLOCKS, WIDTH = 6, 48
VARIATIONS = 4000
TEACHER_GAMES = {
    (9, 9): 150, (7, 7): 40, (5, 5): 30, (13, 13): 12, (6, 4): 12, (3, 3): 10, (2, 2): 4,
    (9, 2): 6, (4, 4): 12,
}  # fmt: skip


@dataclass(frozen=True)
class Round:
    """The student plays `games`, and then trains on all the examples so far up to step `until`."""

    games: dict[Size, int]
    until: int
    cooling: int = 0
    sekis: dict[Size, int] = field(default_factory=dict)
    variations: dict[Size, int] = field(default_factory=dict)  # in files of `VARIATIONS` each


ROUNDS = [
    Round({}, 3000),
    Round({(19, 19): 420, (13, 13): 120, (9, 9): 200, (11, 7): 40}, 6500, sekis={(9, 9): 700}),
    Round({(19, 19): 156, (9, 9): 150}, 18000, cooling=9000),
    Round(
        {(19, 19): 360},
        34000,
        cooling=13000,
        variations={(19, 19): 5, (13, 13): 1, (9, 9): 1},
    ),
]


def label_records(model: Path, work: Path, root: Path) -> None:
    games = unscored_games(root)
    sizes = sorted({record.size for _, record in games}, reverse=True)
    if all(file_of(work, "records", size).exists() for size in sizes):
        return
    rng = random.Random(SEED)
    for size in sizes:
        with open_teacher(model, size) as teacher:
            lines = (label_record(teacher, p, r, rng) for p, r in games if r.size == size)
            save((example for line in lines for example in line), file_of(work, "records", size))


def play_teacher(model: Path, work: Path) -> None:
    for size, games in TEACHER_GAMES.items():
        if not (path := file_of(work, "teacher", size)).exists():
            with open_teacher(model, size) as teacher:
                rngs = (np.random.default_rng([SEED, *size, game]) for game in range(games))
                save((e for rng in rngs for e in teacher_game(teacher, size, rng)), path)


def play_student(model: Path, work: Path, run: Run, number: int) -> None:
    for size, games in ROUNDS[number].games.items():
        if not (path := file_of(work, f"student{number}", size)).exists():
            with open_teacher(model, size) as teacher:
                rng = np.random.default_rng([SEED, number, *size])
                save(student_examples(teacher, run.average, size, games, rng), path)


def find_sekis(model: Path, work: Path, number: int) -> None:
    for size, sekis in ROUNDS[number].sekis.items():
        if not (path := file_of(work, f"seki{number}", size)).exists():
            with open_teacher(model, size) as teacher:
                rng = np.random.default_rng([SEED, number, *size, sekis])
                save(seki_examples(teacher, size, sekis, rng), path)


def play_variations(model: Path, work: Path, run: Run, number: int) -> None:
    sources = ["records", *(f"student{earlier}" for earlier in range(number))]
    for size, files in ROUNDS[number].variations.items():
        starts = [path for source in sources if (path := file_of(work, source, size)).exists()]
        for part in range(files):
            if not (path := file_of(work, f"variations{number}_{part}", size)).exists():
                with open_teacher(model, size) as teacher:
                    rng = np.random.default_rng([SEED, number, *size, VARIATIONS, part])
                    save(variation_examples(teacher, run.average, starts, VARIATIONS, rng), path)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("teacher", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--games", type=Path, help="also learn from the SGF files in ROOT/games")
    parser.add_argument("--credit", help="whose games those are, for the manifest")
    parser.add_argument("--rounds", type=int, default=len(ROUNDS), help="stop after so many")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    if bool(args.games) != bool(args.credit):
        parser.error("--games and --credit go together")
    torch.set_num_threads(1)  # or sums come in any order, and no two runs agree
    args.work.mkdir(parents=True, exist_ok=True)

    if args.games:
        label_records(args.teacher, args.work, args.games)
    play_teacher(args.teacher, args.work)
    run = Run(BLOCKS, WIDTH, SEED, args.work / "checkpoint.pt")
    for number, plan in enumerate(ROUNDS[: args.rounds]):
        if run.step < plan.until:
            play_student(args.teacher, args.work, run, number)
            find_sekis(args.teacher, args.work, number)
            play_variations(args.teacher, args.work, run, number)
            run.train(Library(args.work.glob("*.npz")), plan.until, plan.cooling)

    shelves = Library(args.work.glob("*.npz")).shelves
    network = run.network if ROUNDS[args.rounds - 1].cooling else run.average
    recipe = f"python -m training.network {shlex.quote(args.teacher.name)} WORK"
    recipe += " --games ROOT --credit TEXT" if args.games else ""
    recipe += f" --rounds {args.rounds}" if args.rounds < len(ROUNDS) else ""
    data = {
        "labels": f"model-labelled, by one look of KataGo's {args.teacher.name}",
        "games": args.credit,
        "seed": SEED,
        "steps": run.step,
        "positions": {size: len(shelf.training) for size, shelf in shelves.items()},
        "held out": {size: validate(network, shelves[size]) for size in ("19x19", "9x9")},
    }
    write_weights(args.output, to_onnx(network), recipe=recipe, data=data)
    print(data)


if __name__ == "__main__":
    main()
