"""From a file to its games, each well formed and in UTF-8 but not yet parsed.

This is the cheap part of loading. A long collection is read a window at a time.
"""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import IO

from goeval.errors import GoevalError
from goeval.records.encodings import to_utf8
from goeval.records.formats import convert, format_of
from goeval.records.limits import MAX_FILE_BYTES, MAX_GAME_BYTES
from goeval.records.syntax import GAME_ROOT, Game, count_lines, find_games

_WINDOW = 2**18
_ARCHIVE = re.compile(
    rb"PK\x03\x04|\x1f\x8b\x08|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|(?s:.{257})ustar"
)


def split_games(file: IO[bytes]) -> Iterator[Game]:
    """Each game, with the warnings so far. Raises GoevalError if there is none."""
    window = read_up_to(file, _WINDOW)
    if _ARCHIVE.match(window):
        raise GoevalError(
            "this is an archive: unpack it (only a file named .zip or .tar is read in place, "
            "and not inside another)"
        )
    if kind := format_of(window):
        window += read_up_to(file, MAX_GAME_BYTES + 1 - len(window))
        if len(window) > MAX_GAME_BYTES:
            raise GoevalError(f"this {kind.name} file is larger than {MAX_GAME_BYTES // 2**20} MB")
        yield from convert(window, kind)
        return
    line = 1
    found = False
    while more := read_up_to(file, max(_WINDOW, len(window) // 2)):
        try:
            cut, games = _whole_games(window, line)
        except GoevalError:
            yield from _games(window, line)  # the games before the one that passed a limit
            raise
        if games:
            yield from games
            found = True
            line += count_lines(window[:cut])
            window = window[cut:]
        window += more
        if len(window) > MAX_FILE_BYTES:
            raise GoevalError(f"there are over {MAX_FILE_BYTES // 2**20} MB without a whole game")
    for game in _games(window, line):
        found = True
        yield game
    if not found:
        raise GoevalError(_why_no_record(to_utf8(window[:20_000])[0]))


def read_up_to(file: IO[bytes], size: int) -> bytes:
    """A pipe may give less than is asked for, and windows must not depend on that."""
    blocks = []
    if not isinstance(file.read(0), bytes):
        raise GoevalError("open the file in binary mode, so that its encoding can be found")
    while size > 0 and (block := file.read(min(size, _WINDOW))):
        blocks.append(block)
        size -= len(block)
    return b"".join(blocks)


def _whole_games(window: bytes, line: int) -> tuple[int, list[Game]]:
    """Where the window's last game starts, and the games before it, if that much is certain."""
    last = deque(GAME_ROOT.finditer(window), maxlen=1)
    cut = last[0].start() if last else 0
    games = list(_games(window[:cut], line))
    # Variations can look like games, and then only the rest of the file shows that they are not.
    if cut <= MAX_GAME_BYTES and any(game.is_cut for game in games):
        return 0, []
    return cut, games


def _games(data: bytes, line: int) -> Iterator[Game]:
    text, warnings = to_utf8(data)
    pending = deque(warnings)
    for game in find_games(text, line):
        while pending and pending[0][1] <= game.start:
            pending.popleft()
        guesses: dict[str, None] = {}
        for start, _, warning in pending:
            if start >= game.end:
                break
            guesses[warning] = None
        yield replace(game, repairs=(*guesses, *game.repairs)) if guesses else game


def _why_no_record(text: bytes) -> str:
    if not text.strip():
        return "the file is empty, so it holds no game"
    if re.match(rb"(?i)\s*<(!doctype|html)", text):
        return "this is a web page, not a game record; download the SGF file itself"
    return "this is not an SGF file, as no game starts with '(;', and not GIB, NGF or UGF"
