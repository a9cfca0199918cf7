"""The plan: in each round the student makes positions, the teacher labels them, and it learns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import torch

from training.network.examples import Line, Size, positions_of, save
from training.network.hardware import DEVICE
from training.network.model import Network
from training.network.records import record_line
from training.network.sekis import sekis
from training.network.selfplay import student_games
from training.network.variations import variations

SEED = 1
RECORDS = 25  # games in a file
PER_FILE = {"games": 128, "variations": 4000, "sekis": 60}
_SMALL = dict.fromkeys([(2, 2), (3, 3), (4, 4), (5, 5), (6, 4), (9, 2), (7, 7), (11, 7)], 1)


@dataclass(frozen=True)
class Round:
    """It adds so many `files` of each source and size, and trains on all up to step `until`."""

    until: int
    files: dict[str, dict[Size, int]] = field(default_factory=dict)
    cooling: int = 0
    windows: float = 0.3


ROUNDS = [
    Round(1500, {"games": {(19, 19): 1, (9, 9): 1}, "sekis": {(9, 9): 6}}),
    Round(
        15300,
        {
            "games": {(25, 25): 1, (19, 19): 40, (13, 13): 5, (9, 9): 8} | _SMALL,
            "variations": {(19, 19): 30, (13, 13): 2, (9, 9): 3},
        },
        cooling=9300,
    ),
]


@dataclass(frozen=True)
class Job:
    """One file of positions. `inputs` are the records, or the examples that variations start at."""

    path: Path
    source: str
    size: Size
    seed: tuple[int, ...] = ()
    count: int = 0
    inputs: tuple[Path, ...] = ()

    @property
    def unlabelled(self) -> Path:
        return self.path.with_suffix(".positions")

    def run(self, student: Path) -> None:
        if not self.unlabelled.exists():
            network = torch.load(student, DEVICE, weights_only=False)
            save(positions_of(self._lines(network)), self.unlabelled)

    def _lines(self, student: Network) -> Iterator[Line]:
        rng = np.random.default_rng(self.seed)
        match self.source:
            case "records":
                return map(record_line, self.inputs)
            case "sekis":
                return sekis(self.size, self.count, rng)
            case "games":
                return student_games(student, self.size, self.count, rng)
        return variations(student, self.inputs, self.count, rng)


def jobs_of(work: Path, number: int, records: dict[Size, list[Path]], scale: float) -> list[Job]:
    """The first round also takes the `records`."""
    jobs = []
    for kind, (source, sizes) in enumerate(ROUNDS[number].files.items()):
        count = max(round(PER_FILE[source] * scale), 1)
        for size, files in sizes.items():
            starts = _starts(work, number, size) if source == "variations" else ()
            for part in range(files):
                seed = SEED, number, kind, *size, part
                jobs += [
                    Job(_path(work, number, source, part, size), source, size, seed, count, starts)
                ]
    for size, paths in records.items() if number == 0 else ():
        for part, first in enumerate(range(0, len(paths), RECORDS)):
            path, games = _path(work, 0, "records", part, size), paths[first : first + RECORDS]
            jobs += [Job(path, "records", size, inputs=tuple(games))]
    return jobs


def examples_up_to(work: Path, number: int) -> list[Path]:
    return sorted(work.glob(f"[0-{number}]-*.examples"))


def _starts(work: Path, number: int, size: Size) -> tuple[Path, ...]:
    earlier = examples_up_to(work, number - 1)
    of_size = (path for path in earlier if path.stem.endswith("-{}x{}".format(*size)))
    return tuple(path for path in of_size if "variations" not in path.name)


def _path(work: Path, number: int, source: str, part: int, size: Size) -> Path:
    return work / f"{number}-{source}-{part}-{size[0]}x{size[1]}.examples"
