"""One run of `goeval batch`, from paths to a finished file."""

import hashlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice
from pathlib import Path

from goeval.batch.corpus import Chunk, Corpus
from goeval.batch.journal import Journal, Tally
from goeval.batch.rows import Outcome, Settings, work
from goeval.batch.workers import in_processes, on_dask
from goeval.errors import GoevalError
from goeval.files import writing
from goeval.records.messages import naming_errors

_CHUNK_BYTES = 2**16  # some forty games, when each gives one position


def run_job(
    corpus: Corpus,
    output: Path,
    settings: Settings,
    *,
    jobs: int,
    scheduler: str | None,
    resume: bool,
    say: Callable[[str], None],
    advance: Callable[[Outcome, Tally], None],
) -> Tally:
    """`say` gets notices for the user, and `advance` each chunk's outcome once it is written."""
    with writing(output), ExitStack() as stack:
        with naming_errors(str(output)):
            journal = stack.enter_context(closing(Journal(output, settings)))
            skipped = journal.begin(resume=resume)
        digests: deque[str] = deque()
        is_written = False
        try:
            with naming_errors(str(output)):
                chunks = _chunks_to_do(corpus, settings, journal, digests)
                if resume:
                    done = journal.tally.games
                    say(f"resuming after game {done:,}" if done else "nothing to resume; starting")
                    advance(Outcome(skipped=skipped), journal.tally)
                do = partial(work, settings=settings)
                with closing(
                    on_dask(do, chunks, scheduler, say)
                    if scheduler
                    else in_processes(do, chunks, jobs, "; carry on with --resume")
                ) as outcomes:
                    for outcome in outcomes:
                        journal.add(outcome, digests.popleft())
                        advance(outcome, journal.tally)
                if not journal.tally.games:
                    raise GoevalError("not written, as the paths hold no game that can be read")
            journal.finish()
            is_written = True
        finally:
            if is_written or not (journal.tally.games and journal.can_resume):
                journal.discard()
        return journal.tally


def _chunks_to_do(
    corpus: Corpus, settings: Settings, journal: Journal, digests: deque[str]
) -> Iterator[Chunk]:
    """Passes over what the journal holds. Each later chunk adds the digest so far to `digests`."""
    size = _CHUNK_BYTES * min(settings.every or 200, 200) // 200
    size //= 64 if settings.per_move else 8 if settings.groups else 1
    digest = hashlib.sha256()

    def chunks() -> Iterator[Chunk]:
        for chunk in corpus.chunks(size):
            for entry in chunk:
                digest.update((entry if isinstance(entry, str) else entry.file).encode() + b"\0")
                digest.update(b"" if isinstance(entry, str) else entry.sgf)
            digests.append(digest.hexdigest())
            yield chunk

    remaining = chunks()
    last = ""
    for _ in islice(remaining, journal.tally.chunks):
        last = digests.pop()
    if last != journal.tally.digest:
        raise GoevalError(
            f"the unfinished run read other games than these; delete {journal.folder} "
            "to start again"
        )
    return remaining
