"""The fitted pattern weights, kept as whole numbers in weights.txt."""

from array import array
from functools import cache
from pathlib import Path

from goeval._core.reader.patterns import LAYOUT

PATH = Path(__file__).with_name("weights.txt")
_STEPS_PER_BIT = 32
_USED, _STRIDE = LAYOUT
ZERO = array("f", [0.0] * 2 * _STRIDE).tobytes()


@cache
def shipped() -> bytes:
    """As the core wants them: floats, the attacker's and then the defender's."""
    values = [int(word) / _STEPS_PER_BIT for word in PATH.read_text().split()]
    padding = [0.0] * (_STRIDE - _USED)
    return array("f", values[:_USED] + padding + values[_USED:] + padding).tobytes()


def to_text(weights: bytes) -> str:
    values = array("f", weights)
    words = [str(round(v * _STEPS_PER_BIT)) for v in values[:_USED] + values[_STRIDE:][:_USED]]
    return "".join(" ".join(words[i : i + 32]) + "\n" for i in range(0, len(words), 32))
