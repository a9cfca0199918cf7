"""Makes the built-in network's weights from a seed.

    python -m training.network TEACHER WORK [--games ROOT --credit TEXT] [--scale S]

TEACHER is a KataGo model. WORK is a folder for examples and checkpoints: run the command again, and
it carries on. docs/estimator.md says what machine it needs.
"""

import argparse
import logging
import multiprocessing
import shlex
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path

import torch

from goeval.estimate.network import WEIGHTS
from goeval.weights import write_weights
from training.network.batches import BATCH, Library
from training.network.examples import label, load, save
from training.network.export import to_onnx
from training.network.fitting import Run, validate
from training.network.katago_model import KataGoModel
from training.network.records import unscored_games
from training.network.rounds import ROUNDS, SEED, Job, Round, examples_up_to, jobs_of

BLOCKS, WIDTH = 8, 48


def make_examples(jobs: list[Job], student: Path, teacher: KataGoModel, pool: Executor) -> None:
    """The teacher waits for the pool: processes that take turns on a GPU slow it fourfold."""
    jobs = [job for job in jobs if not job.path.exists()]
    list(pool.map(partial(Job.run, student=student), jobs))
    for job in jobs:
        save(label(teacher, load(job.unlabelled)), job.path)
        job.unlabelled.unlink()
        logging.info("labelled %s", job.path.stem)


def learn(run: Run, library: Library, plan: Round) -> None:
    run.train(library, plan.until, plan.cooling, plan.windows)
    logging.info("held out: %s", validate(run.network, library.shelves["19x19"].held_out()))


def write_result(run: Run, library: Library, args: argparse.Namespace) -> None:
    recipe = f"python -m training.network {shlex.quote(args.teacher.name)} WORK"
    recipe += " --games ROOT --credit TEXT" if args.games else ""
    recipe += f" --scale {args.scale}" if args.scale != 1 else ""
    shelves = library.shelves
    data = {
        "labels": f"model-labelled, by one look of KataGo's {args.teacher.name}",
        "games": args.credit,
        "seed": SEED,
        "steps": run.step,
        "positions": {size: len(shelf.training) for size, shelf in shelves.items()},
        "held out": {
            "19x19": validate(run.network, shelves["19x19"].held_out()),
            "10x10 windows": validate(run.network, shelves["19x19"].held_out((10, 10))),
            "9x9": validate(run.network, shelves["9x9"].held_out()),
        },
    }
    write_weights(args.output, to_onnx(run.network), recipe=recipe, data=data)
    logging.info(data)


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("teacher", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--games", type=Path, help="also learn from the SGF files in ROOT/games")
    parser.add_argument("--credit", help="whose games those are, for the manifest")
    parser.add_argument("--scale", type=float, default=1.0, help="of the positions and the batches")
    parser.add_argument("--jobs", type=int, help="processes that make positions; one a core")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    if bool(args.games) != bool(args.credit):
        parser.error("--games and --credit go together")
    logging.basicConfig(format="%(asctime)s %(message)s", level=logging.INFO)
    args.work.mkdir(parents=True, exist_ok=True)

    records = unscored_games(args.games) if args.games else {}
    teacher, student = KataGoModel(args.teacher), args.work / "student.pt"
    run = Run(BLOCKS, WIDTH, SEED, args.work / "checkpoint.pt")
    batch, spawn = max(round(BATCH * args.scale), 1), multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(args.jobs, spawn, torch.set_num_threads, (1,)) as pool:
        for number, plan in enumerate(ROUNDS):
            if run.step < plan.until:
                torch.save(run.average, student)
                make_examples(
                    jobs_of(args.work, number, records, args.scale), student, teacher, pool
                )
                learn(run, Library(examples_up_to(args.work, number), batch), plan)
    write_result(run, Library(examples_up_to(args.work, len(ROUNDS))), args)


if __name__ == "__main__":
    main()
