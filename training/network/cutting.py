"""Cuts a fight out of a game, so that it stands alone as in a book."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from training.network.lines import Mask, Stones

Distances = NDArray[np.float64]


def distances(stones: Stones, centre: tuple[int, int]) -> Distances:
    down, across = np.indices(stones.shape)
    distance: Distances = np.hypot(down - centre[0], across - centre[1])
    return distance


def around(points: Mask, steps: int) -> Mask:
    near: Mask = ndimage.maximum_filter(points, 2 * steps + 1)
    return near


def cut_out(stones: Stones, area: Mask) -> Stones:
    """The stones in the area, and their strings for a little further."""
    kept, further = np.zeros_like(stones), around(area, 2)
    for colour in (1, -1):
        near = (stones == colour) & further
        kept[ndimage.binary_propagation(near & area, mask=near)] = colour
    return kept


def small_groups(stones: Stones, ownership: NDArray[np.float32]) -> list[Mask]:
    """The points of each: a living group with its territory, or a dead one with its liberties."""
    found = []
    for colour in (1, -1):
        is_dead = (stones == colour) & (colour * ownership < 0)
        with_liberties = ndimage.binary_dilation(is_dead) & (stones != -colour)
        for points in (colour * ownership > 0.3, with_liberties):
            groups, count = ndimage.label(points)
            found += [
                group
                for number in range(1, count + 1)
                if 8 <= (group := groups == number).sum() <= 40
                and (stones[group] == colour).sum() >= 4
            ]
    return found


def book_moves(stones: Stones) -> Mask:
    """Next to the stones, or near them within their rectangle, which runs to a near edge."""
    spans = [
        slice(0 if at.min() <= 3 else at.min(), side if at.max() >= side - 4 else at.max() + 1)
        for at, side in zip(np.nonzero(stones), stones.shape, strict=True)
    ]
    inside = np.zeros(stones.shape, np.bool_)
    inside[spans[0], spans[1]] = True
    return around(stones != 0, 1) | around(stones != 0, 3) & inside


def framed(stones: Stones) -> Stones:
    """Fills the rest of the board with living stones, each of the colour that is nearest.

    The teacher then has nowhere else to play. KataGo's b28 gets the book's move in 72% of 230 old
    problems so, and in 57% with the rest empty.
    """
    nearest = ndimage.gaussian_filter(stones.astype(float), 1, mode="constant", truncate=25)
    filled = np.sign(nearest).astype(np.int8) * ~around(book_moves(stones), 1)
    down, across = np.indices(stones.shape)
    is_inside = ndimage.minimum_filter(filled, 3) == ndimage.maximum_filter(filled, 3)
    is_eye = is_inside & (down % 2 == 0) & (across % 2 == 0)
    return np.where(stones | is_eye, stones, filled)
