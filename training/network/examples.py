"""Training examples: positions with the teacher's labels, kept in one file for each board size."""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from goeval import Board, KataGo
from goeval.estimate.inputs import index_of, recent_moves
from goeval.estimate.katago import HISTORY

KOMI = 7.5
NO_POINT = -1


@dataclass
class Example:
    """Points are indices in reading order, and a pass is the index after the last point."""

    game: int
    stones: NDArray[np.int8]
    black_to_play: bool
    ko: int
    recent: list[int]  # latest first
    policy: NDArray[np.float16]
    ownership: NDArray[np.int8]  # Black's, in 127ths
    lead: float  # Black's by area, before komi
    deviation: float  # of the final score
    winrate: float
    played: int = NO_POINT
    cost: float = np.nan  # the points that `played` lost

    def lead_to(self, following: Self, played: int) -> None:
        if self.black_to_play != following.black_to_play:
            self.played = played
            self.cost = (self.lead - following.lead) * (1 if self.black_to_play else -1)


def open_teacher(model: Path, size: tuple[int, int]) -> KataGo:
    """On one core. A buffer that just fits the board makes small boards cheap."""
    settings = dict.fromkeys(["numAnalysisThreads", "numEigenThreadsPerModel", "nnMaxBatchSize"], 1)
    settings |= {"maxBoardXSizeForNNBuffer": size[0], "maxBoardYSizeForNNBuffer": size[1]}
    return KataGo(model, settings=settings)


def label(teacher: KataGo, board: Board, game: int) -> Example:
    (found,) = teacher.estimate([board], komi=KOMI)
    recent = [index_of(board, vertex) for _, vertex in reversed(recent_moves(board, HISTORY))]
    return Example(
        game,
        board.to_array(),
        board.to_play == "b",
        index_of(board, board.ko) if board.ko else NO_POINT,
        recent + [NO_POINT] * (HISTORY - len(recent)),
        found.policy.astype(np.float16),
        np.round(found.ownership * 127).astype(np.int8),
        found.lead + KOMI,
        found.deviation,
        found.winrate,
    )


def label_line(teacher: KataGo, boards: dict[int, Board], game: int) -> list[Example]:
    """Of a game's positions, by move number. Two in a row tell what the move between them cost."""
    examples = {turn: label(teacher, board, game) for turn, board in sorted(boards.items())}
    for turn, board in boards.items():
        if turn - 1 in examples and board.moves:
            examples[turn - 1].lead_to(examples[turn], index_of(board, board.moves[-1][1]))
    return list(examples.values())


def file_of(folder: Path, source: str, size: tuple[int, int]) -> Path:
    return folder / f"{source}-{size[0]}x{size[1]}.npz"


def save(examples: Iterable[Example], path: Path) -> None:
    found = list(examples)
    arrays = {f.name: np.array([getattr(e, f.name) for e in found]) for f in fields(Example)}
    with path.with_suffix(".part").open("wb") as file:
        np.savez(file, **arrays)
    path.with_suffix(".part").replace(path)
