"""`goeval score`."""

import json
import re
import textwrap
from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated

import typer

from goeval.cli.options import (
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
from goeval.cli.streams import say
from goeval.drawing.text import text_board
from goeval.estimate.estimator import open_estimator
from goeval.go.board import Board, Colour, player_name
from goeval.go.budget import Budget
from goeval.go.pictures import indices
from goeval.records.messages import naming_errors, printable
from goeval.records.record import Record
from goeval.rules import find_rules, parse_rules
from goeval.status.scoring import Score, score

app = typer.Typer()

_MOST_LISTED = 24  # points; the picture shows them all


@app.command("score")
def score_command(
    files: FilesArgument,
    game: GameOption = None,
    variation: VariationOption = 1,
    move: MoveOption = None,
    rules: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="chinese, japanese, korean, aga, nz, ing, tromp-taylor or area; else RU's.",
        ),
    ] = None,
    komi: Annotated[float | None, typer.Option(metavar="K", help="Instead of KM's.")] = None,
    katago: KatagoOption = None,
    time: TimeOption = None,
    nodes: NodesOption = None,
    as_json: JsonOption = False,
) -> None:
    """Count games: dead stones, seki and the result. Exits with 2 if any could not be read."""
    Budget(time, nodes)  # a bad option is refused once, and not for each game
    parse_rules(rules or "area")
    scored = 0
    with going_on() as each, open_estimator(katago) as estimator:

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
            if record.rules and not rules and not find_rules(record.rules):
                say(f"{record._name}: warning: unknown rules {record.rules!r:.40}; counted area")
            if as_json:
                print(json.dumps({"name": record._name} | position.to_json() | asdict(found)))
            else:
                print("\n" * bool(scored) + _text(position, found))
            scored += 1


def _text(position: Position, found: Score) -> str:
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
        *(_count_lines(board, found) if found.counted else []),
        *_result_lines(position, found),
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


def _count_lines(board: Board, found: Score) -> Iterable[str]:
    colour: Colour
    for colour in "b", "w":
        territory, points = len(found.territory[colour]), found.points[colour]
        noun = "prisoner" if parse_rules(found.rules).counts_territory else "stone"
        line = f"{player_name(colour)}: {territory} territory + {points - territory} {noun}"
        line += "s" * (points - territory != 1)
        if colour == "w" and found.komi:
            line += f" {'+' if found.komi > 0 else '-'} {abs(found.komi):g} komi"
        if colour == "w" and found.compensation:
            line += f" + {found.compensation} for the handicap"
        yield f"{line} = {points + (found.komi + found.compensation) * (colour == 'w'):g}"


def _result_lines(position: Position, found: Score) -> Iterable[str]:
    name = found.rules.upper() if found.rules in ("aga", "nz") else found.rules.title()
    rules = name.lower() if found.rules in ("area", "territory") else f"{name} rules"
    if not found.counted:
        yield f"Estimate: {found.result} by {rules}. Too much is open for a count."
    else:
        yield f"Result: {found.result} by {rules}."
    if not found.finished:
        listed, more = found.unsettled[:_MOST_LISTED], len(found.unsettled) - _MOST_LISTED
        where = " ".join(listed) + (f" and {more} more points" if more > 0 else "")
        yield f"Unfinished{' (?)' * found.counted}: {where}"
    if found.recorded and position.move == len(position.record.moves):
        yield f"Recorded: {printable(found.recorded)}{_comparison(found)}."


def _comparison(found: Score) -> str:
    written = re.fullmatch(r"([BW])\+(\d+(?:\.\d*)?)?.*|0|DRAW|JIGO", str(found.recorded).upper())
    if not written:
        return ""
    sign = {"B": 1, "W": -1, None: 0}[written[1]]
    if sign and not written[2]:
        return ", without a count"
    difference = abs(sign * float(written[2] or 0) - found.lead)
    if not difference:
        return ", the same"
    winner = ", with another winner" if sign != (found.lead > 0) - (found.lead < 0) else ""
    return f", which differs by {difference:g}{winner}"
