"""`goeval review`."""

import json
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from goeval.batch.workers import usable_cores
from goeval.cli.options import FileArgument, GameOption, JsonOption, open_record, print_warnings
from goeval.drawing.text import text_board
from goeval.errors import GoevalError
from goeval.files import check_output, whole_file
from goeval.go.pictures import indices
from goeval.records.messages import naming_errors, printable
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
    file: FileArgument,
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
    if output is not None:
        check_output(output, [Path(file)])
        if output.suffix.lower() not in _WRITERS:
            raise GoevalError(f"{output}: the output's name must end in .sgf or .html")
    record = open_record(file, game)
    with naming_errors(record._name), _progress() as progress:
        result = review_game(record, threads=usable_cores(), effort=effort, progress=progress)
        contents = _WRITERS[output.suffix.lower()](result) if output else b""
    if output is not None:
        with whole_file(output, [Path(file)]) as scratch:
            scratch.write_bytes(contents)
    print_warnings(record)
    if output is not None:
        print(f"goeval: wrote {output}: {_tally(result)}", file=sys.stderr)
    if as_json:
        print(json.dumps(result.to_json()))
    elif output is None:
        _print_review(result)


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


def _tally(result: Review) -> str:
    counts = {"moment": len(result.moments), "move": len(result.scenes) - 1}
    return " in ".join(f"{n or 'no'} {noun}{'s' * (n != 1)}" for noun, n in counts.items())


def _print_review(result: Review) -> None:
    black, white = (printable(name or "") for name in result.record.players.values())
    print(f"{result.record._name}: {_tally(result)}")
    print(f"Black (X) {black}".rstrip() + f", White (O) {white}".rstrip())
    for rank, moment in enumerate(result.moments, 1):
        print(f"\n{rank}. Move {moment.move}: {moment.title} ({moment.standing})")
        print(f"\n{_picture(result, moment)}\n")
        print(textwrap.fill(moment.explanation, _WIDTH))
        lines = {"Better": moment.better_moves, f"After {moment.played}": moment.punishing_moves}
        for label, moves in lines.items():
            if moves:
                print(textwrap.fill(f"{label}: {spelt(moves)}", _WIDTH, subsequent_indent="  "))
    if result.moments:
        print("\nBoards are before the move.  * at stake   ? played   ! better")
    if losses := [track.loss for track in result.groups if track.loss]:
        print("\nGroups that died, by quick estimates:", *losses, sep="\n  ")


def _picture(result: Review, moment: Moment) -> str:
    board = result.scenes[moment.move - 1].board
    marks = dict.fromkeys(moment.stones + moment.against, "*")
    marks |= {moment.played: "?", moment.better: "!"}
    labels = {indices(board, vertex): mark for vertex, mark in marks.items() if vertex != "PASS"}
    return text_board(board.to_diagram().splitlines(), labels)
