"""What can be seen of a group on the board, in a teacher's words."""

import math
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval.features.entropy import entropy
from goeval.go.board import Board, player_name
from goeval.go.position import EDGE, Group, Position, flood, liberties_of, stones_of
from goeval.reading.counting import LibertyCount, RaceCount
from goeval.reading.effective_liberties import effective_liberties
from goeval.reading.fight import Fight
from goeval.review.positions import FEWEST_STONES
from goeval.review.workers import Workers
from goeval.words.plurals import count, listed

_LARGEST_EYE = 10
_LARGEST_ENCLOSURE = 40
_COUNTING_NODES = 1_000
_AREAS = (
    *("in the upper left", "on the upper side", "in the upper right"),
    *("on the left side", "in the centre", "on the right side"),
    *("in the lower left", "on the lower side", "in the lower right"),
)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def name(board: Board, group: Group) -> str:
    """Such as "White's 9 stones at D4"."""
    stones = len(stones_of(group))
    owner = player_name("b" if group[0].colour == 1 else "w")
    at = core.vertex_of(board, group[0].stones[0])
    return f"{owner}'s {'stone' if stones == 1 else f'{stones} stones'} at {at}"


def enclosed(position: Position, start: int, wall: int, most: int) -> list[int]:
    """The points that stones of one colour shut in with this one; none if more than `most`."""
    return flood([start], lambda p: position.colour[p] not in (wall, EDGE), most)


def has_way_out(position: Position, group: Group) -> bool:
    """Into the open, and not only by capturing what shuts it in."""
    if _is_shut_in(position, group):
        return False
    return bool(Fight(position, group).regions_of_width(0)[group[0].colour].exits)


def _is_shut_in(position: Position, group: Group) -> bool:
    return bool(enclosed(position, group[0].stones[0], 3 - group[0].colour, _LARGEST_ENCLOSURE))


def strength(position: Position, group: Group, workers: Workers) -> str:
    """Such as "3 liberties (entropy 1.50), one eye and no way out"."""
    board, main = position.board, group[0]
    if len(liberties_of(group)) == 1:
        return "one liberty left"
    value = entropy(board, core.vertex_of(board, main.stones[0])).value
    numbers = [f"entropy {value:.2f}" if math.isfinite(value) else "infinite entropy"]
    found = effective_liberties(position, main, workers.budget(_COUNTING_NODES))
    if found.certainty != "estimated" and len(main.liberties) < found.count < math.inf:
        numbers.insert(0, count(int(found.count), "effective liberty"))
    whose = " for the largest string" * (len(group) > 1)
    parts = [f"{count(len(liberties_of(group)), 'liberty')} ({', '.join(numbers)}{whose})"]
    parts += _eye_spaces(position, group) or ["no enclosed eye space"] * (
        len(stones_of(group)) >= FEWEST_STONES
    )
    if has_way_out(position, group):
        parts.append("room to run")
    elif _is_shut_in(position, group):
        parts.append("no way out")
    return listed(parts)


def area(position: Position, values: NDArray[np.float32]) -> str:
    """The ninth of the board where these values add up to the most, such as "in the centre"."""
    grid = values[position.points].reshape(position.board.size[::-1])
    sums = [
        part.sum() for band in np.array_split(grid, 3) for part in np.array_split(band, 3, axis=1)
    ]
    return _AREAS[int(np.argmax(sums))]


def _eye_spaces(position: Position, group: Group) -> list[str]:
    """Only what is fenced off already. Whether it makes a real eye is for reading to say."""
    colour = group[0].colour
    spaces = {frozenset(enclosed(position, p, colour, _LARGEST_EYE)) for p in liberties_of(group)}
    kinds = Counter[tuple[int, str]]()
    for space in sorted(filter(None, spaces), key=lambda space: (-len(space), min(space))):
        inside = [p for p in space if position.colour[p]]
        # Where enemy stones have more of it than the group has, it is theirs as much.
        if 2 * len(inside) <= len(space):
            holding = f" with {count(len(inside), 'enemy stone')} in it" * bool(inside)
            kinds[len(space), holding] += 1
    return [
        f"{_points(size, many)} eye space{'s' * (many > 1)}{holding}"
        for (size, holding), many in kinds.items()
    ]


def race_count(race: RaceCount, mover: int) -> list[str]:
    sides = [("Black", race.black), ("White", race.white)][:: 1 if mover == 1 else -1]
    if any(math.isinf(side.eye) for _, side in sides):
        return []
    counts = "; ".join(f"{player} has {_liberties(side)}" for player, side in sides)
    shared = [f"They share {count(race.shared, 'liberty')}."] * bool(race.shared)
    return [f"{'' if race.exact else 'By a rough count, '}{counts}.", *shared]


def _liberties(side: LibertyCount) -> str:
    outside = count(side.outside, "outside liberty")
    if not side.eye_size:
        return outside
    return f"{outside} and {_points(side.eye_size)} eye worth {side.eye:g}, so {side.total:g}"


def _points(size: int, many: int = 1) -> str:
    """Such as "an eight-point" or "two one-point"."""
    first, second = (_NUMBERS[n] if n < len(_NUMBERS) else n for n in (many, size))
    return f"{first if many > 1 else 'an' if size in (8, 11) else 'a'} {second}-point"
