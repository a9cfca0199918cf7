"""Fits the reader's pattern weights to its own reading, and writes them into the package.

    python benchmarks/fit_patterns.py --minutes 30 [--folder DIR] [--afresh]

Each round it plays out random fights, and groups from games that GNU Go plays against itself with
a random move now and then. It then studies those lessons, and twice as many earlier ones. The
lessons are kept, so after a change to the traits `--afresh` starts from all that it has learnt.
"""

import argparse
import pickle
import random
import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import synthetic
from practice import Lesson, play_out

from goeval._core.reader.fitting import Fit
from goeval.go.reading import weights

LESSONS = 1500  # a round
RATES = 0.035, 0.13  # of positions, and of moves
FADING = 0.93  # each round; it keeps the steps long enough to follow better lessons


def study(fit: Fit, files: Iterable[Path]) -> str:
    lessons = [lesson for file in files for lesson in pickle.loads(file.read_bytes())]
    random.Random(0).shuffle(lessons)
    losses, unused = [], fit.fitted()
    for lesson in lessons:
        reader = lesson.reader(unused, 0.01)
        for attacker_first, notes in enumerate(lesson.notes):
            reader.begin(bool(attacker_first), lesson.threats, 0, lesson.seki_lives)
            fit.collect(reader, notes)
        if fit.is_full or lesson is lessons[-1]:
            losses.append(fit.study(*RATES))
    fit.table["squares"] *= FADING
    return "{:.3f} bits lost on a position, {:.3f} on a move".format(*np.mean(losses, axis=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=5, help="of processor time")
    parser.add_argument("--folder", type=Path, default=Path("build/fitting"), help="of its work")
    parser.add_argument("--afresh", action="store_true", help="start from zero, after new traits")
    options = parser.parse_args()
    end = time.process_time() + 60 * options.minutes

    (folder := options.folder).mkdir(parents=True, exist_ok=True)
    files, state = sorted(folder.glob("*.lessons")), folder / "state.npy"
    rng = random.Random(len(files))
    sources = synthetic.fights(len(files)), synthetic.game_fights(folder, rng)
    fit = Fit(None if options.afresh else weights.shipped())
    if state.exists() and not options.afresh:
        fit.table[:] = np.load(state)

    def go_over(chosen: list[Path]) -> None:
        print(f"{chosen[0].stem}: {study(fit, chosen)}", flush=True)
        weights.PATH.write_bytes(fit.fitted())
        np.save(state, fit.table)

    for start in range(0, len(files) * options.afresh, 3):
        go_over(files[start : start + 3])
    while time.process_time() < end:
        lessons, current = list[Lesson](), fit.fitted()
        while len(lessons) < LESSONS:
            lessons += play_out(next(sources[rng.random() < 0.25]), current, rng)
        recent = files[len(files) // 3 :]
        files.append(folder / f"{len(files):04}.lessons")
        files[-1].write_bytes(pickle.dumps(lessons))
        go_over([files[-1], *rng.sample(recent, min(len(recent), 2))])


if __name__ == "__main__":
    main()
