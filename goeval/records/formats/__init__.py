"""The servers' own formats, told by content and rewritten as SGF, so that the rest reads one."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from goeval.errors import GoevalError
from goeval.records.encodings import decode
from goeval.records.formats import gib, ngf, ugf
from goeval.records.formats.draft import Draft
from goeval.records.messages import CUT_OFF
from goeval.records.syntax import Game, first_game
from goeval.records.tree import to_sgf


class Format(NamedTuple):
    name: str
    mark: bytes  # starts a line near the start of every such file
    read: Callable[[list[str]], Draft]
    first_line: str | None = None  # of each game
    origin: bytes | None = None  # finds the country or the encoding that a file names


_FORMATS = (
    Format("GIB", gib.MARK, gib.read, "\\HS", rb"\[GIBOKIND=(China|Korea|Japan)\b"),
    Format("UGF", rb"\[Header\]\s", ugf.read, "[Header]", rb"[\r\n]Lang=([\w-]+)"),
    Format("NGF", rb"%b[ \t]*$" % ngf.WHOLE_MOVE.encode(), ngf.read),
)
_ENCODINGS = {b"China": b"GBK", b"Korea": b"EUC-KR", b"Japan": b"Shift_JIS"}
_ENCODINGS |= {b"CN": b"GBK", b"KR": b"EUC-KR", b"JP": b"Shift_JIS", b"EUC": b"EUC-JP"}
_HEAD = 20_000  # bytes
_LINE_END = re.compile(r"\r{0,2}\n|\r")


def format_of(data: bytes) -> Format | None:
    """None for SGF, whose comments may quote anything, and for what is no record at all."""
    if data.startswith(b"(;"):
        return None
    # Without its zero bytes and its byte order mark, ASCII is the same in any encoding.
    head = data[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").replace(b"\r", b"\n")
    head = head[: first_game(head)]
    return next((f for f in _FORMATS if re.search(rb"(?m)^[ \t]*(?:%b)" % f.mark, head)), None)


def convert(data: bytes, kind: Format) -> Iterator[Game]:
    """Each game of a file, which may be several pasted together."""
    origin = re.search(kind.origin, data[:_HEAD]) if kind.origin else None
    text, guesses = decode(data, _ENCODINGS.get(origin[1], origin[1]) if origin else None)
    lines = [line.strip(" \t\0\x1a\ufeff") for line in _LINE_END.split(text)]
    starts = [i for i, line in enumerate(lines) if line == kind.first_line][1:]
    for start, end in zip([0, *starts], [*starts, len(lines)], strict=True):
        draft = kind.read(lines[start:end])
        if not draft.moves and draft.is_cut:
            raise GoevalError(f"this {kind.name} record is cut off before its first move")
        repairs = *guesses, *draft.warnings.listed(), *[CUT_OFF] * draft.is_cut
        yield Game(to_sgf(draft.root), repairs, draft.is_cut, 0, len(data))
