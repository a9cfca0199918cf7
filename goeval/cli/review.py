"""`goeval review`."""

import json
import sys
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from goeval.batch.workers import usable_cores
from goeval.cli.options import (
    FilesArgument,
    GameOption,
    JsonOption,
    input_files,
    open_records,
    print_warnings,
)
from goeval.cli.streams import printing, say
from goeval.drawing.text import text_board
from goeval.errors import GoevalError
from goeval.files import check_output, output_format, write_output
from goeval.go.pictures import indices
from goeval.records.messages import naming_errors, printable
from goeval.records.record import Record
from goeval.review.crew import Progress
from goeval.review.game import Review, review_game
from goeval.review.moment import Moment, spelt
from goeval.review.notes import annotated_sgf
from goeval.review.page import html_page

app = typer.Typer()

_WRITERS = {".sgf": annotated_sgf, ".html": html_page, ".htm": html_page}
_WIDTH = 80


@app.command()
def review(
    files: FilesArgument,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT", help="An .sgf file, or an .html page."),
    ] = None,
    game: GameOption = None,
    effort: Annotated[
        float, typer.Option(metavar="X", help="Read X times as much, from 0.1 to 1000.")
    ] = 1,
    as_json: JsonOption = False,
) -> None:
    """Find the missed kills, missed saves and lost races of a game, and explain each."""
    if not 0.1 <= effort <= 1000:
        raise GoevalError(f"--effort takes a number from 0.1 to 1000, not {effort:g}")
    inputs, write = input_files(files), annotated_sgf
    records: Iterable[Record | GoevalError] = open_records(files, game)
    if output is not None:
        check_output(output, inputs)
        write = _WRITERS[output_format(output, _WRITERS)]
        if write is html_page and len(records := list(islice(records, 2))) > 1:
            raise GoevalError(f"{output}: a page holds one game; name one, or write an .sgf file")

    written, reviewed, failures = list[bytes](), Counter[str](), 0
    with printing(must_finish=output is not None) as show:
        for record in records:
            try:
                if isinstance(record, GoevalError):
                    raise record
                with naming_errors(record._name), _progress() as progress:
                    threads = usable_cores()
                    result = review_game(record, threads=threads, effort=effort, progress=progress)
                    written += [write(result)] if output else []
            except GoevalError as error:
                say(str(error))
                failures += 1
                continue
            print_warnings(record)
            if as_json:
                show(json.dumps(result.to_json() | {"name": record._name}))
            elif output is None:
                show("\n" * bool(reviewed) + "\n".join(_report(result)))
            reviewed.update(_counts(result))
        if output is not None and written:
            write_output(output, b"".join(written), inputs)
            say(f"wrote {output}: {_tally(reviewed)}")
    if failures:
        raise typer.Exit(2)


@contextmanager
def _progress() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task("following the groups", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total
        )


def _counts(result: Review) -> dict[str, int]:
    return {"moment": len(result.moments), "move": len(result.scenes) - 1}


def _tally(counts: dict[str, int]) -> str:
    return " in ".join(f"{n or 'no'} {noun}{'s' * (n != 1)}" for noun, n in counts.items())


def _report(result: Review) -> Iterator[str]:
    black, white = (printable(name or "") for name in result.record.players.values())
    yield f"{result.record._name}: {_tally(_counts(result))}"
    yield f"Black (X) {black}".rstrip() + f", White (O) {white}".rstrip()
    for rank, moment in enumerate(result.moments, 1):
        yield f"\n{rank}. Move {moment.move}: {moment.title} ({moment.standing})"
        yield f"\n{_picture(result, moment)}\n"
        yield textwrap.fill(moment.explanation, _WIDTH)
        lines = {"Better": moment.better_moves, f"After {moment.played}": moment.punishing_moves}
        for label, moves in lines.items():
            if moves:
                yield textwrap.fill(f"{label}: {spelt(moves)}", _WIDTH, subsequent_indent="  ")
    if result.moments:
        yield "\nBoards are before the move.  * at stake   ? played   ! better"
    if losses := [track.loss for track in result.groups if track.loss]:
        yield "\n  ".join(["\nGroups that died, by quick estimates:", *losses])


def _picture(result: Review, moment: Moment) -> str:
    board = result.scenes[moment.move - 1].board
    marks = dict.fromkeys(moment.stones + moment.against, "*")
    marks |= {moment.played: "?", moment.better: "!"}
    labels = {indices(board, vertex): mark for vertex, mark in marks.items() if vertex != "PASS"}
    return text_board(board.to_diagram().splitlines(), labels)
