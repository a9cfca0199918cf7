"""`goeval score`."""

import json
import textwrap
from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated

import typer

from goeval.cli.options import (
    EstimatorOption,
    FilesArgument,
    GameOption,
    JsonOption,
    KatagoOption,
    MoveOption,
    NodesOption,
    Position,
    TimeOption,
    VariationOption,
    going_on,
    open_records,
)
from goeval.drawing.text import text_board
from goeval.estimate.choosing import open_estimator
from goeval.go.board import Board, player_name
from goeval.go.budget import Budget
from goeval.go.pictures import indices
from goeval.records.messages import naming_errors, printable
from goeval.records.record import Record
from goeval.records.results import recorded_lead
from goeval.rules import Terms, parse_rules
from goeval.status.scoring import Score, score

app = typer.Typer()

_MOST_LISTED = 24  # points; the picture shows them all


@app.command("score")
def score_command(
    files: FilesArgument,
    game: GameOption = None,
    variation: VariationOption = None,
    move: MoveOption = None,
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Such as chinese, japanese, aga, nz, ing or area; else the record's.",
        ),
    ] = None,
    komi: Annotated[
        float | None, typer.Option(metavar="K", help="Instead of the record's.")
    ] = None,
    katago: KatagoOption = None,
    plugin: EstimatorOption = None,
    time: TimeOption = None,
    nodes: NodesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Count games: dead stones, seki and the result. Exits with 2 if any could not be read."""
    Budget(time, nodes)  # a bad option is refused once, and not for each game
    chosen = None if rules is None else parse_rules(rules)
    scored = 0
    with going_on() as each, open_estimator(katago, plugin) as estimator:

        def work(record: Record) -> tuple[Position, Score]:
            position = Position.of(record, move)
            with naming_errors(record._name):
                found = score(
                    record,
                    rules=rules,
                    komi=komi,
                    move=move,
                    estimator=estimator,
                    time=time,
                    nodes=nodes,
                )
            return position, found

        for record, (position, found) in each(
            open_records(files, game, variation, every_game=True), work
        ):
            if as_json:
                print(json.dumps({"name": record._name} | position.to_json() | asdict(found)))
            else:
                terms = record.terms.overruled(chosen, komi)
                print("\n" * bool(scored) + _text(position, found, terms))
            scored += 1


def _text(position: Position, found: Score, terms: Terms) -> str:
    board = position.board
    marks = {"?": found.unsettled if found.counted else (), "s": found.seki, "*": found.dead}
    labels = {indices(board, point): mark for mark, points in marks.items() for point in points}
    rows = [list(row) for row in board.to_diagram().splitlines()]
    for symbol, points in zip("xo", found.territory.values(), strict=True):
        for row, column in (indices(board, p) for p in points if found.counted and not board[p]):
            rows[row][column] = symbol
    lines = [
        *_stones_lines("Dead (*)", board, found.dead),
        *_stones_lines("In seki (s)", board, found.seki),
        *(_count_lines(found, terms) if found.counted else []),
        *found.inferred,
        *_result_lines(position, found, terms),
    ]
    return "\n\n".join(
        [
            position.describe(),
            text_board(["".join(row) for row in rows], labels),
            "\n".join(textwrap.fill(line, 100, subsequent_indent="  ") for line in lines),
        ]
    )


def _stones_lines(title: str, board: Board, stones: tuple[str, ...]) -> Iterable[str]:
    for colour in "b", "w":
        if own := [stone for stone in stones if board[stone] == colour]:
            yield f"{title}: {player_name(colour)} {' '.join(own)}"


def _count_lines(found: Score, terms: Terms) -> Iterable[str]:
    noun = "prisoner" if terms.rules.counts_territory else "stone"
    for colour, points in found.points.items():
        territory = len(found.territory[colour])
        line = f"{player_name(colour)}: {territory} territory + {points - territory} {noun}"
        line += "" if points - territory == 1 else "s"
        given = {"komi": found.komi, "for the handicap": found.compensation}
        others = {f"for the {name}": size for name, size in found.extras[colour].items()}
        others = given | others if colour == "w" else others
        for name, size in others.items():
            line += f" {'+' if size > 0 else '-'} {abs(size):g} {name}" if size else ""
        yield f"{line} = {points + sum(others.values()):g}"


def _result_lines(position: Position, found: Score, terms: Terms) -> Iterable[str]:
    if not found.counted:
        yield f"Estimate: {found.result} by {terms.rules}. Too much is open for a count."
    else:
        yield f"Result: {found.result} by {terms.rules}."
    if not found.finished:
        listed, more = found.unsettled[:_MOST_LISTED], len(found.unsettled) - _MOST_LISTED
        where = " ".join(listed) + (f" and {more} more points" if more > 0 else "")
        yield f"Unfinished{' (?)' * found.counted}: {where}"
    if found.recorded and position.move == len(position.record.moves):
        yield f"Recorded: {printable(found.recorded)}{_comparison(found.lead, terms.result)}."


def _comparison(lead: float, result: str | None) -> str:
    if (recorded := recorded_lead(result)) is None:
        return ", without a count" if result else ""
    if recorded == lead:
        return ", the same"
    winner = "" if recorded * lead > 0 else ", with another winner"
    return f", which differs by {abs(recorded - lead):g}{winner}"
