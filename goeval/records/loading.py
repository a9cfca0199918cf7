"""The one place where bytes become records."""

import os
from collections.abc import Iterator
from pathlib import Path

from sgfmill import sgf_grammar

from goeval.errors import GoevalError
from goeval.records.record import Record


def load(source: str | os.PathLike[str], *, game: int = 1) -> Record:
    """Reads one game of an SGF file."""
    for number, record in enumerate(load_all(source), 1):
        if number == game:
            return record
    raise GoevalError(f"{source}: there is no game {game}")


def load_all(source: str | os.PathLike[str]) -> Iterator[Record]:
    """Yields each game of an SGF file."""
    try:
        trees = sgf_grammar.parse_sgf_collection(Path(source).read_bytes())
    except (OSError, ValueError) as error:
        raise GoevalError(f"{source}: {error}") from None
    for tree in trees:
        yield Record(sgf_grammar.serialise_game_tree(tree), str(source), [])
