"""The games under some paths, packed into chunks of work."""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from goeval.errors import GoevalError
from goeval.records.finding import Entry, Found, files_under, games_at, games_in
from goeval.records.messages import printable

Chunk = tuple[list[Found], str]  # with a digest of all the games up to its end


class Corpus:
    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = list(paths)
        self.bytes_read = 0  # of the files as they lie on disk
        for path in self.paths:
            if path != "-" and not os.path.exists(path):
                raise GoevalError(f"{printable(path)}: there is no such file or folder")

    def files(self) -> Iterator[str]:
        return chain.from_iterable(map(files_under, self.paths))

    def size(self) -> int:
        """What `bytes_read` will come to."""
        return sum(os.path.getsize(path) for path in self.files() if os.path.isfile(path))

    def chunks(self, size: int) -> Iterator[Chunk]:
        """Runs of games with about `size` bytes of SGF in each."""
        games, filled, digest = list[Found](), 0, hashlib.sha256()
        for found in chain.from_iterable(map(self._games, self.files())):
            label, sgf = (found.file, found.sgf) if isinstance(found, Entry) else (str(found), b"")
            games.append(found)
            digest.update(label.encode() + b"\0" + sgf)
            filled += len(sgf or label) + 100
            if filled >= size:
                yield games, digest.hexdigest()
                games, filled = [], 0
        if games:
            yield games, digest.hexdigest()

    def _games(self, path: str) -> Iterator[Found]:
        if path == "-":
            return games_in("<stdin>", sys.stdin.buffer)
        return games_at(path, partial(self._count, self.bytes_read))

    def _count(self, before: int, place: int) -> None:
        self.bytes_read = before + place
