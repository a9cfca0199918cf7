"""One run of `goeval batch`, from paths to a finished file."""

import hashlib
import os
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice
from pathlib import Path

from goeval.batch.journal import Journal, Tally
from goeval.batch.rows import Chunk, Outcome, Settings, work
from goeval.errors import GoevalError
from goeval.files import writing
from goeval.records.finding import Entry, Found, files_under, games_at, games_in
from goeval.records.messages import naming_errors, printable

Workers = Callable[..., Generator[Outcome, None, None]]  # a function of `workers`

_CHUNK_BYTES = 2**16  # some forty games, when each gives one position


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


def run_job(
    corpus: Corpus, output: Path, settings: Settings, workers: Workers, resume: bool
) -> Generator[tuple[Outcome, Tally], None, None]:
    """Yields what an earlier run had skipped, and then each chunk's outcome once it is written."""
    size, is_written = _CHUNK_BYTES * min(settings.every or 200, 200) // 200, False
    chunks = corpus.chunks(size // (64 if settings.per_move else 8 if settings.groups else 1))
    with writing(output), naming_errors(str(output)), closing(Journal(output, settings)) as journal:
        skipped, tally = journal.begin(resume=resume), journal.tally
        try:
            if ["", *(digest for _, digest in islice(chunks, tally.chunks))][-1] != tally.digest:
                raise journal.refusal("the unfinished run read other games than these")
            yield Outcome(skipped=skipped), tally
            with closing(workers(partial(work, settings=settings), chunks)) as outcomes:
                for outcome in outcomes:
                    journal.add(outcome)
                    yield outcome, tally
            if not tally.games:
                raise GoevalError("not written, as the paths hold no game that can be read")
            journal.finish()
            is_written = True
        finally:
            if is_written or not (tally.games and journal.can_resume):
                journal.discard()
