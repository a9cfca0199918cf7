"""`goeval solve`."""

import json
import math
import os
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from goeval._core.board import indices_of, point_of
from goeval._core.entropy import Evaluator
from goeval.cli.options import (
    FilesArgument,
    GameOption,
    JsonOption,
    MoveOption,
    NodesOption,
    Position,
    TimeOption,
    ToPlayOption,
    input_files,
    open_records,
    print_warnings,
)
from goeval.cli.streams import printing, say
from goeval.drawing.text import text_board
from goeval.errors import GoevalError
from goeval.files import check_output, output_format, write_output
from goeval.go.board import Board, parse_colour, rectangle
from goeval.go.evaluators import resolve_evaluator
from goeval.go.problems import wording
from goeval.go.problems.tries import wrong_tries
from goeval.go.reading.budget import DEFAULT_TABLE_MB, Budget
from goeval.go.reading.counting import LibertyCount, RaceCount
from goeval.go.reading.result import Result
from goeval.go.solve import Solution, solve_within
from goeval.records.answers import answer_sgf
from goeval.records.finding import holds_files
from goeval.records.messages import naming_errors
from goeval.records.problems import is_problem, marks, view
from goeval.records.proofs.export import export_proof
from goeval.records.record import Record

app = typer.Typer()


@dataclass(frozen=True, slots=True)
class _Question:
    """What the options ask of each record."""

    move: int | None
    to_play: str | None
    at: str | None
    against: str | None
    region: str | None
    time: float | None
    nodes: int | None
    table_mb: float
    evaluator: Evaluator | None

    def __post_init__(self) -> None:
        for name, value in ("--against", self.against), ("--region", self.region):
            if value is not None and self.at is None:
                raise GoevalError(f"{name} needs a target: name one with --at")
        if self.to_play is not None:
            parse_colour(self.to_play)
        self.budget()

    def budget(self) -> Budget:
        return Budget(self.time, self.nodes, table_mb=self.table_mb)

    def proof_limits(self) -> dict[str, Any]:
        """Writing a proof out takes longer than finding it."""
        limits = {"time": self.time, "nodes": self.nodes}
        return {name: limit and 10 * limit for name, limit in limits.items()}

    def put_to(self, record: Record) -> tuple[Position, Solution, Result]:
        is_game = not is_problem(record)
        move = self.move if is_game or self.move is not None else 0
        position = Position.of(record, move, self.to_play)
        board = position.board
        with naming_errors(record._name):
            region = None if self.region is None else _points(board, self.region)
            marked = [] if position.move else [*chain.from_iterable(marks(record).values())]
            found, result = solve_within(
                self.budget(),
                board,
                self.at,
                self.against,
                region,
                self.evaluator,
                marked=marked,
                view=view(record),
            )
        if found.target == "inferred" and (stones := [v for v in marked if board[v]]):
            record._line.warnings.add(
                f"the mark on {stones[0]} was taken to show only the last move"
            )
        return position, found, result


@app.command()
def solve(
    files: FilesArgument,
    game: GameOption = None,
    variation: Annotated[
        int | None,
        typer.Option(metavar="K", help="Only this line, in file order; 1 is the main one."),
    ] = None,
    move: MoveOption = None,
    at: Annotated[
        str | None, typer.Option(metavar="D4", help="A stone of the group. Found if not given.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar="E5", help="A stone of the string that it is racing.")
    ] = None,
    to_play: ToPlayOption = None,
    region: Annotated[
        str | None, typer.Option(metavar="A1:F4,G1", help="Keep play to these points.")
    ] = None,
    time: TimeOption = None,
    nodes: NodesOption = None,
    table: Annotated[
        float, typer.Option(metavar="MB", help="The most memory for the table of positions.")
    ] = DEFAULT_TABLE_MB,
    evaluator: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="What scores the leaves if the reading cannot finish."),
    ] = None,
    as_json: JsonOption = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT.sgf", help="Write the answer and wrong tries."),
    ] = None,
    proof: Annotated[
        Path | None,
        typer.Option(metavar="OUT.sgf", help="Write the proof for --at, for goeval verify."),
    ] = None,
) -> None:
    """Read out a problem, a group's life and death, or a race. Each problem of a collection too."""
    leaf = None if evaluator is None else resolve_evaluator(evaluator)
    question = _Question(move, to_play, at, against, region, time, nodes, table, leaf)
    inputs = input_files(files)
    if output is not None:
        output_format(output, [".sgf"])
        check_output(output, inputs)
    if proof is not None:
        if at is None or len(files) > 1 or holds_files(files[0]):
            raise GoevalError("--proof needs one file and a target: name one with --at")
        check_output(proof, inputs)
        if output is not None and output.resolve() == proof.resolve():
            raise GoevalError(f"{proof}: the proof and the answer need different names")
    if at is not None and variation is None:
        variation = 1  # a point names a stone of one problem

    answers, failures = list[bytes](), 0
    with printing(must_finish=bool(output or proof)) as show:
        for record in open_records(files, game, variation, every_game=at is None):
            try:
                if isinstance(record, GoevalError):
                    raise record
                position, found, result = question.put_to(record)
            except GoevalError as error:
                say(str(error))
                failures += 1
                continue
            print_warnings(record)
            if as_json:
                show(json.dumps(_json(position, found)))
            else:
                show("\n" * bool(answers) + _text(position, found))
            if proof is not None:
                with naming_errors(record._name):
                    sgf = export_proof(position.board, found, **question.proof_limits())
                write_output(proof, sgf, inputs)
            tries = [] if output is None else wrong_tries(result, question.budget())
            name = os.path.basename(record._name)
            answers.append(answer_sgf(name, position.board, found, tries))
        if output is not None and answers:
            write_output(output, b"".join(answers), inputs)
    if failures:
        raise typer.Exit(2)


def _points(board: Board, text: str) -> list[tuple[int, int]]:
    """Of vertices and rectangles such as A1:F4, parted by commas or spaces."""
    points = [point for word in text.replace(",", " ").split() for point in rectangle(board, word)]
    if not points:
        raise GoevalError("--region names no points: give some, as in A1:F4,G1")
    return points


def _json(position: Position, found: Solution) -> dict[str, Any]:
    return position.to_json() | {
        "name": position.record._name,
        "after_move": position.move,
        "target": found.target,
        "colour": found.colour,
        "stones": found.stones,
        "against": found.against,
        "outcome": found.outcome,
        "ko": found.ko,
        "move": found.move,
        "line": found.line,
        "explanation": found.explanation,
        "living": found.living,
        "also": found.also,
        "best_try": found.best_try,
        "certainty": found.certainty,
        "walls": found.walls,
        "region": found.region,
        "shut_in": found.shut_in,
        "race": found.race and _race_json(found.race),
        "nodes": found.nodes,
    }


def _race_json(race: RaceCount) -> dict[str, Any]:
    def side(count: LibertyCount, lead: float) -> dict[str, Any]:
        worth = {"eye": count.eye, "lead": lead}
        return {"outside": count.outside, "eye_size": count.eye_size} | {
            name: int(value) if math.isfinite(value) else None for name, value in worth.items()
        }

    sides = {"b": side(race.black, race.lead("b")), "w": side(race.white, race.lead("w"))}
    return {**sides, "shared": race.shared, "exact": race.exact}


def _text(position: Position, found: Solution) -> str:
    lines = [position.describe(), "", _picture(position.board, found), ""]
    lines += [wording.target(found), wording.outcome(found), *wording.survivors(found)]
    if found.best_try:
        lines.append(f"Best try: {wording.moves(found.to_play, found.best_try)}")
    elif found.line != ("PASS",):
        lines.append(f"Line: {wording.moves(found.to_play, found.line)}")
    if found.explanation:
        lines.append(found.explanation)
    if found.also:
        lines.append(f"Also good: {', '.join(found.also)}")
    if found.race:
        lines.append(wording.arithmetic(found.race, found.to_play))
    lines.append(f"{wording.certainty(found)} Positions read: {found.nodes:,}.")
    return "\n".join(lines)


def _picture(board: Board, found: Solution) -> str:
    """The stones at stake have a tick after them, and the answer a 1."""
    labels = dict.fromkeys(found.stones + found.against, "'")
    if found.move != "PASS":
        labels[found.move] = "1"
    by_indices = {indices_of(board, point_of(board, v)): label for v, label in labels.items()}
    return text_board(board.to_diagram().splitlines(), by_indices)
