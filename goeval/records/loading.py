"""The one place where bytes become records."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO, Literal

from goeval.errors import GoevalError
from goeval.records.finding import Found, files_under, games_at, games_in, holds_files
from goeval.records.limits import MAX_COUNTED_BYTES
from goeval.records.messages import printable
from goeval.records.problems import problem_lines
from goeval.records.record import Record

Source = str | os.PathLike[str] | bytes | IO[bytes]
# None is the line that was played, and "problems" the first line of each problem of a book.
Variation = int | Literal["problems"] | None


def load(source: Source, *, game: int = 1) -> Record:
    """Reads a game from an SGF, GIB, NGF or UGF file, given as a path, bytes or a binary file.

    Guesses and repairs are listed in the record's `warnings`; what cannot be read raises
    GoevalError. `game` counts from 1.
    """
    return load_game(source, game, None, advice="load_all gives each")


def load_game(source: Source, game: int, variation: int | None, advice: str | None) -> Record:
    """As `load`. Unless `advice` is None, a warning gives it if the file has more games."""
    name = _name_of(source)
    games = games_at(name) if isinstance(source, str | os.PathLike) else games_under(source)
    if isinstance(found := choose(games, name, game, advice), GoevalError):
        raise found
    return found.record(variation)


def load_all(
    source: Source, *, on_error: Callable[[GoevalError], object] | None = None
) -> Iterator[Record]:
    """Yields each game of a file, a folder or an archive, reading it only when it is asked for.

    A game that cannot be read raises GoevalError, or is passed over after `on_error` has had it.
    So is a file of a folder or an archive.
    """
    if not (on_error is None or callable(on_error)):
        raise GoevalError(f"on_error takes a function, not {on_error!r:.40}")
    is_one_file = not holds_files(_name_of(source))
    for found in games_under(source):
        for record in records_of(found):
            if isinstance(record, Record):
                yield record
            elif on_error is None or (is_one_file and record is found):
                raise record
            else:
                on_error(record)


def choose(games: Iterable[Found], name: str, game: int, advice: str | None) -> Found:
    """That game of one file, or why it cannot be had."""
    chosen, count, more, counted = None, 0, "", 0
    for count, found in enumerate(games, 1):
        if isinstance(found, GoevalError) and chosen is None:
            return found
        if isinstance(found, GoevalError) or counted > MAX_COUNTED_BYTES:
            more = " or more"
            break
        if count == game:
            chosen = found
        elif chosen is not None:
            counted += len(found.sgf)
    if chosen is None:
        held = "one game" if count == 1 else f"{count:,} games"
        return GoevalError(
            f"{printable(name)}: there is no game {game!r:.20}; the file holds {held}"
        )
    if count > 1 and advice and game == 1:
        chosen.warnings += (f"the file holds {count:,}{more} games; read the first ({advice})",)
    return chosen


def records_of(found: Found, variation: Variation = None) -> Iterator[Record | GoevalError]:
    if isinstance(found, GoevalError):
        yield found
        return
    lines = problem_lines(found.sgf) if variation == "problems" else [variation]
    for number, line in enumerate(lines, 1):
        try:
            yield found.record(line, number if len(lines) > 1 else 0)
        except GoevalError as error:
            yield error


def games_under(source: Source) -> Iterator[Found]:
    name = _name_of(source)
    if isinstance(source, str | os.PathLike):
        found: Iterator[Found] = chain.from_iterable(map(games_at, files_under(name)))
    else:
        found = games_in(name, io.BytesIO(source) if isinstance(source, bytes) else source)
    yield next(found, GoevalError(f"{printable(name)}: holds no .sgf, .gib, .ngf or .ugf files"))
    yield from found


def _name_of(source: Source) -> str:
    if isinstance(source, str) and re.match(r"\s*\(\s*;", source) and not os.path.exists(source):
        raise GoevalError("this is SGF text, not a path: pass text.encode()")
    if isinstance(source, str | os.PathLike):
        return os.fsdecode(source)
    if isinstance(source, bytes):
        return "<bytes>"
    if not hasattr(source, "read"):
        raise GoevalError(f"give a path, bytes or a binary file, not {type(source).__name__}")
    return str(getattr(source, "name", "<file>"))
