"""The entropy scale: the weaker the string, the larger and darker the spot on its stones.

Size and lightness both carry the order, so no reader depends on telling hues apart.
"""

import math
from typing import NamedTuple


class Band(NamedTuple):
    below: float
    label: str
    colour: str
    radius: float  # in a stone of radius 19


# With n plain liberties a string has 0, 0.69, 1.50, 2.37, 3.26, 4.17...
BANDS = (
    Band(0.01, "0", "#b10026", 11.5),
    Band(1, "<1", "#ee3d22", 9.5),
    Band(2, "<2", "#fd8d3c", 7.2),
    Band(4, "<4", "#fed060", 5),
    Band(math.inf, "4+", "#fff6d0", 2.4),
)
INFINITE = len(BANDS)  # has a mark of its own
LABELS = (*(band.label for band in BANDS), "∞")


def band_of(entropy: float) -> int:
    return next((i for i, band in enumerate(BANDS) if entropy < band.below), INFINITE)
