"""The wire format of GTP version 2, and its simple argument types."""

import math
import re
import sys
from collections.abc import Callable, Iterator
from typing import NamedTuple

from goeval.errors import GoevalError

_DROPPED = dict.fromkeys([*range(32), 127]) | {ord("\t"): " "}
# What some client might take for a line break or a terminal command, and bytes that were no text.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_LARGEST_INT = 2**31 - 1


class Stream(NamedTuple):
    """A reply that goes on until it runs out or is stopped. `stop` comes from another thread."""

    lines: Iterator[str]
    stop: Callable[[], None]
    first: str | None = None  # the text after "= ", or None for a bare "="


def parse(line: str) -> tuple[str, str, list[str]] | None:
    """The id or "", the command's name, and its arguments. None for a line that asks nothing."""
    text = line.removesuffix("\n")
    if text.isprintable() and "#" not in text:  # nearly always, and far quicker
        words = text.split()
    else:
        words = [word for word in text.partition("#")[0].translate(_DROPPED).split(" ") if word]
    if not words:
        return None
    number = words.pop(0) if words[0].isdigit() and words[0].isascii() else ""
    return number, words.pop(0) if words else "", words


def printable(text: str) -> str:
    """Text that cannot end a reply early: no blank line but the first, no control character."""
    if text.isprintable():
        return text
    first, *rest = _UNSAFE.sub(" ", text).split("\n")
    return "\n".join([first, *(line for line in rest if line.strip())])


def opening(status: str, number: str, text: str | None) -> str:
    """A reply without the blank line that ends it. GoGui cuts a reply at its first space."""
    return f"{status}{number}\n" if text is None else f"{status}{number} {printable(text)}\n"


def describe(error: Exception) -> str:
    """A failure on one line, since its message may quote a user's file."""
    known = isinstance(error, GoevalError)
    return " ".join((str(error) if known else f"{type(error).__name__}: {error}").split())


def whole_number(word: str) -> int:
    if not re.fullmatch("[0-9]{1,10}", word) or int(word) > _LARGEST_INT:
        raise GoevalError(f"syntax error: {word!r:.40} is not a whole number from 0 to 2^31 - 1")
    return int(word)


def real_number(word: str) -> float:
    try:
        value = float(word)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise GoevalError(f"syntax error: {word!r:.40} is not a number")
    return value


def say(text: str) -> None:
    """To the user, beside the conversation."""
    print(f"goeval: {printable(text)}", file=sys.stderr, flush=True)
