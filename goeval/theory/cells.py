"""Numbers as spreadsheets write them into cells."""

import re
import unicodedata
from fractions import Fraction

from goeval.errors import GoevalError
from goeval.theory.numbers import number

_DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-") | {"⁄": "/", "’": "'"})
_MIXED = re.compile(r"(\d+) +(\d+/\d+)")
# A group of digits never starts with 0, which is how 0,125 is known to be a decimal.
_GROUPED = {
    decimal: re.compile(
        rf"[1-9]\d{{0,2}}(?:([{group} '])\d{{3}}(?:\1\d{{3}})*|(?:,\d\d)+,\d{{3}})"
        rf"(?:[{decimal}]\d*)? ?%?"
    )
    for decimal, group in (".,", ",.")
}


def read_cell(text: str, decimal: str) -> Fraction | None:
    """The number in a cell whose decimal mark is "." or ",", or None if it holds no number.

    Reads 1.5, 1,234.5, 3/2, 1 1/2, 1½, 150%, 1.5E+00, $1.50, and (1.5) or 1.5- for −1.5.
    """
    # NFKC makes ½ into 1⁄2, which needs a space to part it from a whole number before it.
    text = unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", text)).translate(_DASHES)
    text = "".join(c for c in text if unicodedata.category(c) not in ("Sc", "Cf")).strip()
    text = (
        text.removeprefix("'").removeprefix("=").strip('"')
    )  # marks that keep 1/2 from being a date
    sign = 1
    for negative in (r"\((.*)\)", r"-(.*)", r"(.*)-"):
        if match := re.fullmatch(negative, text):
            sign, text = -1, match[1].strip()
            break
    if text.startswith("-"):
        return None
    text = text.removeprefix("+").strip()
    if match := _GROUPED[decimal].fullmatch(text):
        text = text.replace(match[1] or ",", "")
    if ("," if decimal == "." else ".") in text:
        return None
    parts = mixed.groups() if (mixed := _MIXED.fullmatch(text)) else [text.replace(",", ".")]
    try:
        return sign * Fraction(sum(number(part, "a cell") for part in parts))
    except GoevalError:
        return None
