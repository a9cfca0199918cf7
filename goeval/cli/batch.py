"""`goeval batch`."""

import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import typer

from goeval._core.entropy import VARIANTS
from goeval.batch.formats import ENCODERS, pyarrow
from goeval.batch.job import Corpus, run_job
from goeval.batch.journal import Tally
from goeval.batch.rows import Settings
from goeval.batch.workers import in_processes, on_dask, usable_cores
from goeval.cli import options
from goeval.cli.inputs import checked_format
from goeval.cli.options import OUTPUT, argument, flag, option
from goeval.cli.streams import progress_bar, say
from goeval.errors import GoevalError

_SECONDS_BETWEEN_LINES = 10  # of progress, in a log


def command(
    paths: list[str] = argument("PATH...", "Records, folders, and zip or tar archives."),
    output: Path = option("OUT", "A .csv, .jsonl or .parquet file.", *OUTPUT, default=...),
    positions: str = option(
        "last|all|K", "Of each game: the last, all, or every Kth.", default="last"
    ),
    variant: str = option("V", "raw or no-self-atari.", default="raw"),
    groups: bool = flag("--groups", "Add each string's group, status and survival."),
    per_move: bool = flag("--per-move", "Write a row for each move instead, with its cost."),
    jobs: int | None = options.JOBS,
    scheduler: str | None = option("ADDRESS", "Run on this Dask scheduler's workers."),
    resume: bool = flag("--resume", "Carry on a run that stopped."),
    quiet: bool = flag("--quiet", "No warnings and no progress."),
) -> None:
    """Write a row for each string of many games. Exits with 1 if any had to be skipped."""
    if variant not in VARIANTS:
        raise GoevalError(f"--variant takes {' or '.join(VARIANTS)}, not {variant!r:.40}")
    if per_move and (groups or positions != "last" or variant != "raw"):
        raise GoevalError(
            "--per-move has no rows of strings, so no --groups, --positions or --variant"
        )
    corpus = Corpus(paths)
    if (suffix := checked_format(output, paths, *ENCODERS)) == ".parquet":
        pyarrow()  # that it is missing is better said before the work
    settings = Settings(suffix, variant, _every(positions), groups=groups, per_move=per_move)
    workers = partial(in_processes, jobs=jobs or usable_cores(), advice="; carry on with --resume")
    if scheduler:
        workers = partial(on_dask, address=scheduler, say=say)
    shown_at, has_bar = time.monotonic(), sys.stderr.isatty() and not quiet
    size, job = corpus.size() if has_bar else 0, run_job(corpus, output, settings, workers, resume)
    try:
        with progress_bar(has_bar) as progress, closing(job):
            for step, (outcome, tally) in enumerate(job):
                if resume and not step:
                    done = tally.games
                    say(f"resuming after game {done:,}" if done else "nothing to resume; starting")
                say(*([] if quiet else outcome.warnings))
                say(*(f"skipped {line}" for line in outcome.skipped))
                progress(_counts(tally), corpus.bytes_read, size or None)
                if not (has_bar or quiet) and time.monotonic() - shown_at >= _SECONDS_BETWEEN_LINES:
                    shown_at = time.monotonic()
                    say(f"so far {_counts(tally)}")
    except KeyboardInterrupt:
        say("stopped; run the same command with --resume to carry on")
        raise typer.Exit(130) from None
    say(f"wrote {output}: {_counts(tally)}")
    raise typer.Exit(1 if tally.skipped else 0)


def _every(positions: str) -> int | None:
    if positions in ("last", "all"):
        return 1 if positions == "all" else None
    if not (positions.isdecimal() and len(positions) < 10 and int(positions)):
        raise GoevalError(f"--positions takes last, all or a number from 1, not {positions!r:.40}")
    return int(positions)


def _counts(tally: Tally) -> str:
    counts = {"game": tally.games, "row": tally.rows, "warning": tally.warnings}
    said = [f"{count:,} {noun}{'' if count == 1 else 's'}" for noun, count in counts.items()]
    return ", ".join([*said, f"{tally.skipped:,} skipped"])
