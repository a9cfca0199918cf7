"""Numbers that stay exact for as long as the input is, and probabilities."""

import math
import re
import reprlib
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import TypeGuard

from goeval.errors import GoevalError

Number = int | Fraction | float
NumberLike = Number | Decimal | str

_DECIMAL = r"(?:\d+\.?\d*|\.\d+)"
_WRITTEN = re.compile(
    rf"(?P<top>[-+]?{_DECIMAL}(?:[eE](?P<exponent>[-+]?\d+))?)"
    rf"(?:\s*/\s*(?P<bottom>[-+]?{_DECIMAL}))?\s*(?P<percent>%)?"
)
# Together these keep every written number within the range of a float.
_MOST_CHARACTERS = 100
_LARGEST_EXPONENT = 200
_SUM_TOLERANCE = 1e-9

_SHORT = reprlib.Repr()
_SHORT.maxstring = _SHORT.maxother = 60


def brief(thing: object) -> str:
    """A repr short enough for a message."""
    if isinstance(thing, int | Fraction):
        if max(abs(thing.numerator), thing.denominator) < 10**30:
            return str(thing)
        return f"about {Decimal(thing.numerator) / thing.denominator:.6g}"
    return _SHORT.repr(thing)


def number(value: object, what: str) -> Number:
    """A finite number. Text such as "3/5", "0.6" or "60%" is exact; a float stays a float."""
    if type(value) is int or type(value) is Fraction:
        return value
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if isinstance(value, str | Decimal):
        return _parse(str(value), what)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, Real) and math.isfinite(value):
        return float(value)
    raise GoevalError(f"{what} must be a finite number, not {brief(value)}")


def _parse(text: str, what: str) -> Fraction:
    if len(text) > _MOST_CHARACTERS:
        raise GoevalError(f"{what} is longer than {_MOST_CHARACTERS} characters: {brief(text)}")
    match = _WRITTEN.fullmatch(text.strip().replace("−", "-"))
    if not match:
        raise GoevalError(f"{what} must be a number such as 2, 0.6 or 3/5, not {brief(text)}")
    if abs(int(match["exponent"] or 0)) > _LARGEST_EXPONENT:
        raise GoevalError(f"{what} has an exponent beyond ±{_LARGEST_EXPONENT}: {brief(text)}")
    divisor = Fraction(match["bottom"] or 1) * (100 if match["percent"] else 1)
    if not divisor:
        raise GoevalError(f"{what} divides by zero: {brief(text)}")
    return Fraction(match["top"]) / divisor


def whole_number(value: object, what: str, least: int) -> int:
    checked = number(value, what)
    if isinstance(checked, float) or checked.denominator != 1 or checked < least:
        raise GoevalError(f"{what} must be a whole number, {least} or more, not {brief(value)}")
    return int(checked)


def is_exact(value: Number) -> TypeGuard[int | Fraction]:
    return not isinstance(value, float)


def to_float(value: Number) -> float:
    try:
        return float(value)
    except OverflowError:
        raise GoevalError(f"a number is too large for floating point: {brief(value)}") from None


def divide(top: Number, bottom: Number) -> Number:
    """Like `/`, except that two integers give a fraction."""
    return Fraction(top) / bottom if is_exact(top) else top / bottom


def tied(a: Number, b: Number) -> bool:
    """Equal, or for floats equal but for rounding."""
    return a == b if is_exact(a) and is_exact(b) else math.isclose(a, b, rel_tol=1e-12)


def probability(value: object, what: str = "a probability") -> Number:
    checked = number(value, what)
    if not 0 <= checked <= 1:
        raise GoevalError(f"{what} must be between 0 and 1, not {brief(checked)}")
    return checked


def distribution(values: Iterable[object]) -> tuple[Number, ...]:
    """Probabilities that sum to one: exactly, or but for rounding if any is a float."""
    checked = tuple(probability(value) for value in values)
    total = sum(checked)
    if max(total - 1, 1 - total) > (0 if is_exact(total) else _SUM_TOLERANCE):
        shown = brief(total)
        if shown == "about 1.00000":
            shown = f"a little {'more' if total > 1 else 'less'} than 1"
        raise GoevalError(f"the probabilities sum to {shown}, not 1")
    return checked
