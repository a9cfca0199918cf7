"""The one place where bytes become records."""

import os
import re
from collections import deque
from collections.abc import Callable, Iterator
from typing import BinaryIO

from goeval.errors import GoevalError
from goeval.records.encodings import to_utf8
from goeval.records.limits import MAX_FILE_BYTES
from goeval.records.messages import naming_errors, printable
from goeval.records.record import Record
from goeval.records.syntax import find_games

Source = str | os.PathLike[str] | bytes | BinaryIO
# A game that is not parsed yet: well-formed SGF, and the warnings so far.
RawGame = tuple[bytes, tuple[str, ...]]

_OTHER_FORMATS = {
    rb"\A\s*\\HS|\\\[GAME[A-Z]+=|^STO \d+ \d+ [12] \d+ \d+": "a Tygem GIB record",
    rb"^PM[A-Z]{2}[BW][A-Z]{4}\s*?$": "a WBaduk NGF record",
    rb"\A\s*\[Header\]": "a Pandanet UGF record",
    rb"(?i)\A\s*<(!doctype|html)": "a web page",
}
_ARCHIVE = re.compile(
    rb"PK\x03\x04|\x1f\x8b\x08|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|(?s:.{257})ustar"
)


def load(source: Source, *, game: int = 1) -> Record:
    """Reads a game from an SGF file, given as a path, as bytes or as an open binary file.

    Guesses and repairs are listed in the record's `warnings`; what cannot be read raises
    GoevalError. `game` counts from 1.
    """
    return load_game(source, game, 1, advice="load_all gives each")


def load_game(source: Source, game: int, variation: int, advice: str | None) -> Record:
    """As `load`. Unless `advice` is None, a warning gives it if the file has more games."""
    name, data = read_source(source)
    chosen, count, more = None, 0, ""
    try:
        for count, raw in enumerate(split_games(data), 1):
            if count == game:
                chosen = raw
    except GoevalError as error:
        if chosen is None:
            raise GoevalError(f"{name}: {error}") from None
        count, more = count + 1, " or more"
    if chosen is None:
        games = "one game" if count == 1 else f"{count:,} games"
        raise GoevalError(f"{name}: there is no game {game!r:.20}; the file holds {games}")
    sgf, warnings = chosen
    if count > 1 and advice and game == 1:
        warnings += (f"the file holds {count:,}{more} games; read the first ({advice})",)
    return Record(sgf, name if count == 1 else f"{name}, game {game}", warnings, variation)


def load_all(
    source: Source, *, on_error: Callable[[GoevalError], object] | None = None
) -> Iterator[Record]:
    """Yields each game of an SGF file, parsing it only when it is asked for.

    A game that cannot be read raises GoevalError, or is passed over after `on_error` has had it.
    """
    name, data = read_source(source)

    def games() -> Iterator[RawGame]:
        with naming_errors(name):
            yield from split_games(data)

    for number, (sgf, warnings) in enumerate(games(), 1):
        try:
            record = Record(sgf, f"{name}, game {number}", warnings)
        except GoevalError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield record


def read_source(source: Source) -> tuple[str, bytes]:
    """A name for messages, and the bytes."""
    if isinstance(source, bytes):
        return "<bytes>", source
    if isinstance(source, str) and re.match(r"\s*\(\s*;", source) and not os.path.exists(source):
        raise GoevalError("this is SGF text, not a path: pass text.encode()")
    is_path = isinstance(source, str | os.PathLike)
    name = printable(str(source if is_path else getattr(source, "name", "<file>")))
    try:
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                return name, read_limited(file)
        if not hasattr(source, "read"):
            raise GoevalError(f"give a path, bytes or a binary file, not {type(source).__name__}")
        return name, read_limited(source)
    except OSError as error:
        raise GoevalError(f"{name}: cannot read: {error.strerror or error}") from None
    except ValueError as error:
        raise GoevalError(f"{name}: {error}") from None


def read_limited(file: BinaryIO) -> bytes:
    """Stops soon after the limit on size, which `split_games` enforces."""
    blocks, size = [], 0
    while size <= MAX_FILE_BYTES and (block := file.read(2**20)):
        if not isinstance(block, bytes):
            raise GoevalError("open the file in binary mode, so that its encoding can be found")
        blocks.append(block)
        size += len(block)
    return b"".join(blocks)


def split_games(data: bytes) -> Iterator[RawGame]:
    """Each game of a file. This is the cheap part of loading; `Record` does the rest."""
    if len(data) > MAX_FILE_BYTES:
        raise GoevalError(f"the file is larger than {MAX_FILE_BYTES // 2**20} MB; split it")
    if _ARCHIVE.match(data):
        raise GoevalError("this is an archive, not SGF: unpack it, or give it to goeval batch")
    text = to_utf8(data)
    pending = deque(text.warnings)
    game = None
    for game in find_games(text.utf8):
        while pending and pending[0][1] <= game.start:
            pending.popleft()
        guesses = []
        for part_start, _, warning in pending:
            if part_start >= game.end:
                break
            guesses.append(warning)
        yield game.sgf, (*dict.fromkeys(guesses), *game.repairs)
    if game is None:
        raise GoevalError(_why_not_sgf(text.utf8))


def _why_not_sgf(text: bytes) -> str:
    if not text.strip():
        return "the file is empty, so it holds no SGF game"
    for pattern, name in _OTHER_FORMATS.items():
        if re.search(pattern, text[:20_000], re.M):
            return f"this is {name}, not SGF; save or convert it as SGF"
    return "this is not an SGF file: it holds no game that starts with '(;'"
