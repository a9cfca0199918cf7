"""What the network learns from on each size of board, and how much of it."""

from typing import NamedTuple

from training.network.ladders import ladder
from training.network.lines import Size
from training.network.playing import ending, middle_game, opening, record
from training.network.problems import fight, life_and_death, problem
from training.network.sekis import seki
from training.network.tables import Source


class Course(NamedTuple):
    positions: float  # its share of all
    sources: dict[Source, float]  # their shares of its positions
    lines: float  # at a table, as a share of a training batch
    steps: float  # its share of the training steps, on the whole board
    windows: tuple[Size, ...] = ()  # each of which gets `WINDOW_STEPS` more


WINDOW_STEPS = 0.025
MAIN = 19, 19
_SMALL = (2, 2), (3, 3), (5, 5), (6, 4), (9, 2), (7, 7)

COURSES: dict[Size, Course] = {
    MAIN: Course(
        0.515,
        {record: 0.42, opening: 0.08, middle_game: 0.16, ending: 0.04, ladder: 0.04}
        | {fight: 0.12, problem: 0.09, life_and_death: 0.05},
        lines=0.5,
        steps=0.47,
        windows=((9, 7), (8, 12), (15, 9), (11, 13), (14, 14)),
    ),
    # A problem fits on this board, where a label and a step cost half as much.
    (13, 13): Course(
        0.435,
        {problem: 0.55, life_and_death: 0.3, fight: 0.08}
        | {opening: 0.04, middle_game: 0.02, ending: 0.01},
        lines=1,
        steps=0.2,
        windows=((7, 6), (9, 7), (8, 9), (11, 8), (10, 10), (12, 11)),
    ),
    (9, 9): Course(0.045, {opening: 0.65, fight: 0.3, ending: 0.02, seki: 0.03}, 1, 0.04),
    (25, 25): Course(0.001, {opening: 0.2, middle_game: 0.7, ending: 0.1}, 0.25, 0.001),
    **dict.fromkeys(_SMALL, Course(0.0006, {opening: 1}, 0.125, 0.0006)),
}
