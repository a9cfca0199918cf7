"""A number with its noun, and a list."""

from collections.abc import Iterable


def count(number: int, noun: str, one: str = "1") -> str:
    """Such as "no stones", "1 stone" or "2 liberties"."""
    if number == 1:
        return f"{one} {noun}"
    return f"{number or 'no'} {noun.replace('liberty', 'libertie')}s"


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    *most, last = words
    return f"{', '.join(most)} {conjunction} {last}" if most else last
