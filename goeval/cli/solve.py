"""`goeval solve`."""

import json
import math
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from goeval._core.board import StopFlag
from goeval._core.entropy import Evaluator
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
    ToPlayOption,
    going_on,
    input_files,
    open_records,
)
from goeval.cli.streams import printing
from goeval.errors import GoevalError
from goeval.estimate.choosing import open_estimator
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.files import check_output, output_format, write_output
from goeval.go.board import Board, parse_colour, player_name, rectangle
from goeval.go.budget import DEFAULT_TABLE_MB, Budget
from goeval.go.evaluators import resolve_evaluator
from goeval.go.pictures import line_text
from goeval.proofs.export import export_proof
from goeval.reading.counting import LibertyCount, RaceCount
from goeval.reading.result import Result
from goeval.records.finding import holds_files
from goeval.records.messages import naming_errors
from goeval.records.problems import is_problem
from goeval.records.record import Record
from goeval.status.solution import Solution
from goeval.teaching.authors import authors_nodes
from goeval.teaching.problem import Problem
from goeval.teaching.sheet import problem_file
from goeval.teaching.trees import AnswerTree, solution_svg, tree_of
from goeval.teaching.what_if import WhatIf, play
from goeval.words import wording

app = typer.Typer()


@dataclass(frozen=True, slots=True)
class _Question:
    """What the options ask of each record."""

    move: int | None
    to_play: str | None
    at: str | None
    against: str | None
    connect: str | None
    region: str | None
    play: str | None
    time: float | None
    nodes: int | None
    table_mb: float
    evaluator: Evaluator | None
    threads: int
    stop: StopFlag = field(default_factory=StopFlag)

    def __post_init__(self) -> None:
        options = {"--against": self.against, "--connect": self.connect, "--region": self.region}
        for name, value in options.items():
            if value is not None and self.at is None:
                raise GoevalError(f"{name} needs a target: name one with --at")
        if self.connect is not None and (self.against is not None or self.evaluator):
            raise GoevalError("--connect cannot be used with --against or --evaluator")
        if self.to_play is not None:
            parse_colour(self.to_play)
        self.budget()

    def budget(self) -> Budget:
        return Budget(self.time, self.nodes, self.stop, self.table_mb, self.threads)

    def proof_limits(self) -> dict[str, Any]:
        """Writing a proof out takes longer than finding it."""
        limits = {"time": self.time, "nodes": self.nodes}
        return {name: limit and 10 * limit for name, limit in limits.items()}

    def put_to(self, record: Record, estimator: Estimator | None) -> "_Answer":
        move = 0 if self.move is None and is_problem(record) else self.move
        position = Position.of(record, move, self.to_play)
        with naming_errors(record._name):
            problem = replace(
                Problem.of(record, move, self.to_play),
                point=self.at,
                against=self.against,
                friend=self.connect,
                region=None if self.region is None else _points(position.board, self.region),
                evaluator=self.evaluator,
                context=Context(estimator),
            )
            if self.play is not None:
                changed, problem, left = play(problem, _words(self.play), self.budget)
                return _Answer(position, problem, changed.after, left, changed)
            found, result = problem.solve(self.budget())
        stones = [vertex for vertex in problem.marked if problem.board[vertex]]
        if found.target == "inferred" and stones:
            record._line.warnings.add(
                f"the mark on {stones[0]} was taken to show only the last move"
            )
        return _Answer(position, problem, found, result)


class _Answer(NamedTuple):
    position: Position
    problem: Problem  # after any moves of --play
    found: Solution
    result: Result | None
    changed: WhatIf | None = None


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
    connect: Annotated[
        str | None, typer.Option(metavar="G4", help="A stone to connect it to, or cut it from.")
    ] = None,
    to_play: ToPlayOption = None,
    region: Annotated[
        str | None, typer.Option(metavar="A1:F4,G1", help="Keep play to these points.")
    ] = None,
    moves: Annotated[
        str | None,
        typer.Option("--play", metavar="T10,S11", help="Play these first, and say what changed."),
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
    threads: Annotated[
        int, typer.Option(metavar="N", help="Threads to read with. Several problems get one each.")
    ] = 1,
    katago: KatagoOption = None,
    plugin: EstimatorOption = None,
    as_json: JsonOption = False,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="OUT",
            help="The whole tree as .sgf, a sheet as .html, or the line as .svg.",
        ),
    ] = None,
    proof: Annotated[
        Path | None,
        typer.Option(metavar="OUT.sgf", help="Write the proof for --at, for goeval verify."),
    ] = None,
) -> None:
    """Read out a problem, a group's life and death, a race or a connection. A collection too."""
    leaf = None if evaluator is None else resolve_evaluator(evaluator)
    question = _Question(
        move, to_play, at, against, connect, region, moves, time, nodes, table, leaf, threads
    )
    inputs = input_files(files)
    suffix = None
    if output is not None:
        suffix = output_format(output, [".sgf", ".html", ".htm", ".svg"])
        check_output(output, inputs)
    if proof is not None:
        if at is None or len(files) > 1 or holds_files(files[0]):
            raise GoevalError("--proof needs one file and a target: name one with --at")
        check_output(proof, inputs)
        if output is not None and output.resolve() == proof.resolve():
            raise GoevalError(f"{proof}: the proof and the answer need different names")

    is_book = at is None and variation is None  # a point names a stone of one problem
    records = open_records(files, game, "problems" if is_book else variation, every_game=at is None)
    first = list(islice(records, 2 if suffix == ".svg" or threads > 1 else 0))
    if len(first) > 1:
        question = replace(question, threads=1)
    if suffix == ".svg" and len(first) > 1:
        raise GoevalError(
            f"{output}: a picture holds one problem; name one, or write an .html file"
        )

    trees, solved = list[AnswerTree](), 0
    with (
        going_on() as each,
        printing(must_finish=bool(output or proof)) as show,
        open_estimator(katago, plugin) as estimator,
    ):

        def work(record: Record) -> _Answer:
            answer = question.put_to(record, estimator)
            if suffix == ".sgf" and answer.problem.record:
                with naming_errors(record._name):
                    authors_nodes(record)  # it refuses the notes of a later release
            return answer

        side_by_side = threads // question.threads
        for record, answer in each(chain(first, records), work, side_by_side, question.stop):
            show(json.dumps(_json(answer)) if as_json else "\n" * bool(solved) + _text(answer))
            solved += 1
            _, problem, found, result, _ = answer
            if proof is not None:
                with naming_errors(record._name):
                    sgf = export_proof(problem.board, found, **question.proof_limits())
                write_output(proof, sgf, inputs)
            if output is not None and suffix == ".svg":
                write_output(output, solution_svg(problem.board, found).encode(), inputs)
            elif output is not None:
                trees.append(tree_of(problem, found, result, question.budget()))
        if output is not None and trees:
            write_output(output, problem_file(trees, suffix), inputs)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _points(board: Board, text: str) -> list[tuple[int, int]]:
    """Of vertices and rectangles such as A1:F4, parted by commas or spaces."""
    points = [point for word in _words(text) for point in rectangle(board, word)]
    if not points:
        raise GoevalError("--region names no points: give some, as in A1:F4,G1")
    return points


def _json(answer: _Answer) -> dict[str, Any]:
    position, changed = answer.position, answer.changed
    keys = position.to_json() | {"name": position.record._name, "after_move": position.move}
    if changed:
        before = changed.before and solution_json(changed.before)
        keys |= {"played": changed.played, "changes": changed.changes, "before": before}
    return keys | solution_json(answer.found)


def solution_json(found: Solution) -> dict[str, Any]:
    return {
        "to_play": found.to_play,
        "target": found.target,
        "guessed": found.guessed,
        "goal": found.goal,
        "points": found.points,
        "sente": found.sente,
        "colour": found.colour,
        "stones": found.stones,
        "against": found.against,
        "connect": found.connect,
        "outcome": found.outcome,
        "ko": found.ko,
        "move": found.move,
        "line": found.line,
        "explanation": found.explanation,
        "difficulty": found.difficulty,
        "living": found.living,
        "also": found.also,
        "best_try": found.best_try,
        "certainty": found.certainty,
        "confidence": found.confidence,
        "walls": found.walls,
        "region": found.region,
        "zone": found.zone,
        "shut_in": found.shut_in,
        "race": found.race and _race_json(found.race),
        "nodes": found.nodes,
    }


def _race_json(race: RaceCount) -> dict[str, Any]:
    def side(count: LibertyCount, lead: float) -> dict[str, Any]:
        worth = {"eye": count.eye, "lead": lead}
        sizes = {"outside": count.outside, "approach": count.approach, "eye_size": count.eye_size}
        return sizes | {name: int(x) if math.isfinite(x) else None for name, x in worth.items()}

    sides = {"b": side(race.black, race.lead("b")), "w": side(race.white, race.lead("w"))}
    return {**sides, "shared": race.shared, "exact": race.exact}


def _text(answer: _Answer) -> str:
    position, problem, found, _, changed = answer
    line = found.best_try or (() if found.line == ("PASS",) else found.line)
    lines = [position.describe()]
    if changed:
        played = wording.moves(position.board.to_play, changed.played)
        lines.append(f"Then {played}, and {player_name(found.to_play)} to play")
    stones = [stone for stone in found.stones + found.against if problem.board[stone]]
    lines += ["", line_text(problem.board, found.to_play, line, stones), ""]
    lines += changed.changes if changed else ()
    if answer.result is None and found.points is None:  # the stones have been captured
        return "\n".join(lines)
    lines += [wording.target(found), wording.outcome(found), *wording.survivors(found)]
    if line:
        label = "Best try" if found.best_try else "Line"
        lines.append(f"{label}: {wording.moves(found.to_play, line)}")
    if found.explanation:
        lines.append(found.explanation)
    if found.also:
        lines.append(f"Also good: {', '.join(found.also)}")
    lines += wording.arithmetic(found)
    if found.difficulty is not None:
        lines.append(f"Difficulty: {found.difficulty:g} of 10.")
    lines.append(f"{wording.certainty(found)} Positions read: {found.nodes:,}.")
    return "\n".join(lines)
