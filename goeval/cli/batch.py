"""`goeval batch`."""

import sys
import time
from contextlib import nullcontext
from pathlib import Path

import typer

from goeval._core.entropy import VARIANTS
from goeval.batch.corpus import Corpus
from goeval.batch.formats import format_suffix
from goeval.batch.job import run_job
from goeval.batch.journal import Tally
from goeval.batch.rows import Outcome, Settings
from goeval.batch.workers import usable_cores
from goeval.cli import options
from goeval.cli.options import OUTPUT, argument, flag, option
from goeval.cli.streams import progress_bar, say
from goeval.errors import GoevalError
from goeval.files import check_output

_SECONDS_BETWEEN_LINES = 10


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
    check_output(output, corpus.files())
    settings = Settings(
        format_suffix(output), variant, _every(positions), groups=groups, per_move=per_move
    )
    shown_at, has_bar = time.monotonic(), sys.stderr.isatty() and not quiet
    with progress_bar() if has_bar else nullcontext() as progress:
        size = corpus.size() if progress else None

        def advance(outcome: Outcome, tally: Tally) -> None:
            nonlocal shown_at
            say(*([] if quiet else outcome.warnings))
            say(*(f"skipped {line}" for line in outcome.skipped))
            if progress:
                progress(_counts(tally), corpus.bytes_read, size or None)
            elif not quiet and time.monotonic() - shown_at >= _SECONDS_BETWEEN_LINES:  # in a log
                shown_at = time.monotonic()
                say(f"so far {_counts(tally)}")

        try:
            tally = run_job(
                corpus,
                output,
                settings,
                jobs=jobs or usable_cores(),
                scheduler=scheduler,
                resume=resume,
                say=say,
                advance=advance,
            )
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
