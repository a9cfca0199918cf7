"""One run of `goeval batch`, from paths to a finished file."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path

from goeval.batch.corpus import Corpus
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
    size = _CHUNK_BYTES * min(settings.every or 200, 200) // 200
    chunks = corpus.chunks(size // (64 if settings.per_move else 8 if settings.groups else 1))
    do, is_written = partial(work, settings=settings), False
    with writing(output), naming_errors(str(output)), closing(Journal(output, settings)) as journal:
        skipped, tally = journal.begin(resume=resume), journal.tally
        try:
            done = ["", *(digest for _, digest in islice(chunks, tally.chunks))]
            if done[-1] != tally.digest:
                raise journal.refusal("the unfinished run read other games than these")
            if resume:
                games = tally.games
                say(f"resuming after game {games:,}" if games else "nothing to resume; starting")
                advance(Outcome(skipped=skipped), tally)
            with closing(
                on_dask(do, chunks, scheduler, say)
                if scheduler
                else in_processes(do, chunks, jobs, "; carry on with --resume")
            ) as outcomes:
                for outcome in outcomes:
                    journal.add(outcome)
                    advance(outcome, tally)
            if not tally.games:
                raise GoevalError("not written, as the paths hold no game that can be read")
            journal.finish()
            is_written = True
        finally:
            if is_written or not (tally.games and journal.can_resume):
                journal.discard()
    return tally
