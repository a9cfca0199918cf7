"""The servers' own formats, told by content and rewritten as SGF, so that the rest reads one."""

import re
from collections.abc import Iterator

from goeval.errors import GoevalError
from goeval.records.encodings import decode
from goeval.records.formats import gib, ngf, ugf
from goeval.records.formats.draft import Format
from goeval.records.syntax import Game, first_game

__all__: list[str] = []

_FORMATS = (gib.FORMAT, ugf.FORMAT, ngf.FORMAT)
_HEAD = 20_000  # bytes
_LINE_END = re.compile(r"\r{0,2}\n|\r")


def format_of(data: bytes) -> Format | None:
    """None for SGF, whose comments may quote anything, and for what is no record at all."""
    if data.startswith(b"(;"):
        return None
    # Without its zero bytes and its byte order mark, ASCII is the same in any encoding.
    head = data[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").replace(b"\r", b"\n")
    return next((each for each in _FORMATS if each.mark.search(head[: first_game(head)])), None)


def convert(data: bytes, kind: Format) -> Iterator[Game]:
    """Each game of a file, which may be several pasted together."""
    text, guesses = decode(data, kind.encoding(data[:_HEAD]))
    lines = [line.strip(" \t\0\x1a\ufeff") for line in _LINE_END.split(text)]
    starts = [i for i, line in enumerate(lines) if line == kind.first_line][1:]
    for start, end in zip([0, *starts], [*starts, len(lines)], strict=True):
        draft = kind.read(lines[start:end])
        if not draft.moves and draft.is_cut:
            raise GoevalError(f"this {kind.name} record is cut off before its first move")
        yield Game(draft.sgf(), (*guesses, *draft.repairs()), draft.is_cut, 0, len(data))
