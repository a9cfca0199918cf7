"""KataGo's inputs, made from our own planes, under Chinese rules and with no history.

Its analysis engine hides the history too, so that a label depends on the position alone. Our
ladders differ a little from its own: of two moves that work, only one is marked.
"""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from goeval._core.entropy import INPUT_PLANES

PLANES, RULES = 22, 19

Mask = NDArray[np.bool_]  # (boards, rows, columns)

_ALIKE = ["board", "own", "enemy", "liberties-1", "liberties-2", "liberties-3", "ko"]
_CROSS = np.pad(ndimage.generate_binary_structure(2, 1)[None], ((1, 1), (0, 0), (0, 0)))


def katago_planes(planes: NDArray[np.uint8]) -> Mask:
    """As (boards, rows, columns, PLANES)."""
    of = dict(zip(INPUT_PLANES, np.ascontiguousarray(np.moveaxis(planes, 3, 0) > 0), strict=True))
    found = np.zeros((PLANES, *planes.shape[:3]), np.bool_)
    found[: len(_ALIKE)] = [of[name] for name in _ALIKE]
    found[14:17] = of["ladder-lost"] | of["ladder"] & of["liberties-2"]  # now, and one and two ago
    found[17] = of["ladder-attack"] & _beside(found[14] & of["enemy"] & of["liberties-2"])
    own = _territory(of["own"], of["own-pass-alive"], of["enemy"])
    enemy = _territory(of["enemy"], of["enemy-pass-alive"], of["own"])
    found[18] = (own | of["own"]) & ~enemy
    found[19] = (enemy | of["enemy"]) & ~own
    return np.ascontiguousarray(np.moveaxis(found, 0, 3))


def _beside(points: Mask) -> Mask:
    near: Mask = ndimage.binary_dilation(points, _CROSS)
    return near


def _territory(stones: Mask, pass_alive: Mask, enemies: Mask) -> Mask:
    """The empty regions that only `stones` touch, and the small ones within pass-alive walls."""
    regions, count = ndimage.label(~stones, _CROSS)

    def points_in_region(points: Mask) -> NDArray[np.intp]:
        return np.bincount(regions[points], minlength=count + 1)

    walls = _beside(stones)
    is_safe = (points_in_region(_beside(stones & ~pass_alive)) == 0) & (
        points_in_region(~walls) < 2
    )
    is_owned = (points_in_region(walls) > 0) & (is_safe | (points_in_region(enemies) == 0))
    is_owned[0] = False
    territory: Mask = is_owned[regions]
    return territory
