"""Many lines of play side by side, so that their positions are labelled as one batch."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from goeval._core.entropy import INPUT_PLANES
from goeval.estimate.inputs import encode, index_of
from training.network.katago_inputs import katago_planes
from training.network.lines import Answer, Line, Material, Position

_UNPLAYABLE = [*map(INPUT_PLANES.index, ("own", "enemy", "own-suicide", "ko"))]

Source = Callable[[Material], Line]
Answers = Sequence[NDArray[Any]]  # the fields of an `Answer`, each with a row for each line


class Questions(NamedTuple):
    """A row for each position. Moves are in reading order with the pass last, and -1 is none."""

    planes: NDArray[np.uint8]
    pools: NDArray[np.int16]
    teacher_planes: NDArray[np.uint8]  # eight to a byte
    playable: NDArray[np.bool_]
    local: NDArray[np.bool_]  # the playable moves within the focus, or all of them
    centre: NDArray[np.int64]  # of the focus
    reached_by: NDArray[np.int64]  # from the line's last position
    human: NDArray[np.int64]  # a band and a move
    black_to_play: NDArray[np.bool_]


class Table:
    def __init__(self, material: Material, shares: Mapping[Source, float], lines: int) -> None:
        """Each line keeps to one source, so `shares` are those of the positions."""
        sources, ends = list(shares), np.cumsum(list(shares.values()))
        places = ends.searchsorted((np.arange(lines) + 0.5) / lines * ends[-1])
        self._lines = [_endless(sources[place], material) for place in places]

    def advance(self, answers: Answers | None) -> Questions:
        """Each line's next position, given the answers about its last one."""
        if answers is None:
            return questions_of([next(line) for line in self._lines])
        rows = zip(self._lines, *answers, strict=True)
        return questions_of([line.send(Answer(*answer)) for line, *answer in rows])


def _endless(source: Source, material: Material) -> Line:
    while True:
        yield from source(material)


def questions_of(positions: Sequence[Position]) -> Questions:
    planes, pools = encode([position.board for position in positions])
    playable = ~np.pad(planes[..., _UNPLAYABLE].any(3).reshape(len(planes), -1), [(0, 0), (0, 1)])
    local, (centre, reached_by) = playable.copy(), np.full((2, len(planes)), -1)
    for row, (board, follows, _, focus) in enumerate(positions):
        if follows:
            reached_by[row] = index_of(board, board.moves[-1][1])
        if focus and (within := playable[row] & np.append(focus.points, [False])).any():
            local[row], centre[row] = within, focus.centre[0] * board.size[0] + focus.centre[1]
    return Questions(
        planes,
        pools,
        np.packbits(katago_planes(planes), 3, bitorder="little"),
        playable,
        local,
        centre,
        reached_by,
        np.array([position.human for position in positions]),
        np.array([position.board.to_play == "b" for position in positions]),
    )
