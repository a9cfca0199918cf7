"""The one place where bytes become records."""

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from goeval.errors import GoevalError
from goeval.records.limits import MAX_FILE_BYTES
from goeval.records.messages import naming_errors, printable
from goeval.records.record import Record
from goeval.records.splitting import read_up_to, split_games
from goeval.records.syntax import Game

Source = str | os.PathLike[str] | bytes | IO[bytes]


def load(source: Source, *, game: int = 1) -> Record:
    """Reads a game from an SGF file, given as a path, as bytes or as an open binary file.

    Guesses and repairs are listed in the record's `warnings`; what cannot be read raises
    GoevalError. `game` counts from 1.
    """
    return load_game(source, game, 1, advice="load_all gives each")


def load_game(source: Source, game: int, variation: int, advice: str | None) -> Record:
    """As `load`. Unless `advice` is None, a warning gives it if the file has more games."""
    name = _name_of(source)
    chosen, count, more = None, 0, ""
    try:
        for count, found in enumerate(_games_in(source, whole=True), 1):
            if count == game:
                chosen = found
    except GoevalError:
        if chosen is None:
            raise
        count, more = count + 1, " or more"
    if chosen is None:
        games = "one game" if count == 1 else f"{count:,} games"
        raise GoevalError(f"{name}: there is no game {game!r:.20}; the file holds {games}")
    warnings = chosen.repairs
    if count > 1 and advice and game == 1:
        warnings += (f"the file holds {count:,}{more} games; read the first ({advice})",)
    return Record(chosen.sgf, name if count == 1 else f"{name}, game {game}", warnings, variation)


def load_all(
    source: Source, *, on_error: Callable[[GoevalError], object] | None = None
) -> Iterator[Record]:
    """Yields each game of an SGF file of any size, reading it only when it is asked for.

    A game that cannot be read raises GoevalError, or is passed over after `on_error` has had it.
    """
    name = _name_of(source)
    for number, game in enumerate(_games_in(source, whole=False), 1):
        try:
            record = Record(game.sgf, f"{name}, game {number}", game.repairs)
        except GoevalError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield record


def _name_of(source: Source) -> str:
    if isinstance(source, str) and re.match(r"\s*\(\s*;", source) and not os.path.exists(source):
        raise GoevalError("this is SGF text, not a path: pass text.encode()")
    if isinstance(source, str | os.PathLike):
        return printable(os.fsdecode(source))
    if isinstance(source, bytes):
        return "<bytes>"
    if not hasattr(source, "read"):
        raise GoevalError(f"give a path, bytes or a binary file, not {type(source).__name__}")
    return printable(str(getattr(source, "name", "<file>")))


def _games_in(source: Source, *, whole: bool) -> Iterator[Game]:
    """`whole` means that the caller waits for the last game, so the size is limited."""
    with naming_errors(_name_of(source)), _opened(source) as file:
        if not whole:
            yield from split_games(file)
            return
        data = read_up_to(file, MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES:
            raise GoevalError(
                f"the file is larger than {MAX_FILE_BYTES // 2**20} MB; "
                "only goeval batch and load_all take larger ones"
            )
        yield from split_games(io.BytesIO(data))


@contextmanager
def _opened(source: Source) -> Iterator[IO[bytes]]:
    try:
        if isinstance(source, str | os.PathLike):
            if "\0" in os.fsdecode(source):
                raise GoevalError("a path cannot hold a null character")
            with open(source, "rb") as file:
                yield file
        else:
            yield io.BytesIO(source) if isinstance(source, bytes) else source
    except OSError as error:
        raise GoevalError(f"cannot read: {error.strerror or error}") from None
    except UnicodeError as error:  # from a file opened as text, or a path that cannot be one
        raise GoevalError(f"cannot read: {error.args[-1]}; files must be binary") from None
