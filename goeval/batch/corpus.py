"""The games under some paths, packed into chunks of work."""

import os
import sys
from collections.abc import Iterable, Iterator
from itertools import chain

from goeval.errors import GoevalError
from goeval.records.finding import Found, files_under, games_at, games_in
from goeval.records.messages import printable

Chunk = list[Found]


class Corpus:
    def __init__(self, paths: Iterable[str]) -> None:
        self.paths = list(paths)
        self.bytes_read = 0  # of the files as they lie on disk
        for path in self.paths:
            if path != "-" and not os.path.exists(path):
                raise GoevalError(f"{printable(path)}: there is no such file or folder")

    def files(self) -> Iterator[str]:
        for path in self.paths:
            yield from files_under(path)

    def size(self) -> int:
        """What `bytes_read` will come to."""
        return sum(os.path.getsize(path) for path in self.files() if os.path.isfile(path))

    def chunks(self, size: int) -> Iterator[Chunk]:
        """Runs of games with about `size` bytes of SGF in each."""
        chunk: Chunk = []
        filled = 0
        for entry in chain.from_iterable(map(self._games, self.files())):
            chunk.append(entry)
            filled += len(entry if isinstance(entry, str) else entry.sgf) + 100
            if filled >= size:
                yield chunk
                chunk, filled = [], 0
        if chunk:
            yield chunk

    def _games(self, path: str) -> Iterator[Found]:
        return games_in("<stdin>", sys.stdin.buffer) if path == "-" else games_at(path, self._count)

    def _count(self, size: int) -> None:
        self.bytes_read += size
