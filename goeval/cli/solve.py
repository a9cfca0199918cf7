"""`goeval solve`."""

import math
from dataclasses import asdict, dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any

from goeval._core.entropy import Evaluator
from goeval.batch.workers import usable_cores
from goeval.cli import options
from goeval.cli.inputs import Position, open_records
from goeval.cli.options import OUTPUT, option
from goeval.cli.running import Estimating, Report, Worker
from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.files import check_output, write_output
from goeval.go.board import Board, parse_colour, player_name, rectangle
from goeval.go.budget import DEFAULT_TABLE_MB, Budget
from goeval.go.evaluators import resolve_evaluator
from goeval.go.pictures import line_text
from goeval.proofs.export import export_proof
from goeval.reading.counting import LibertyCount, RaceCount
from goeval.records.finding import holds_files
from goeval.records.loading import Variation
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

_Answer = tuple[Report, Board, Solution, list[AnswerTree]]  # the board is after those of --play


@dataclass
class Command(Estimating[_Answer]):
    """Read out a problem, a group's life and death, a race or a connection. A collection too."""

    game: int | None = options.GAME
    variation: int | None = option("K", "Only this line, in file order; 1 is the main one.")
    move: int | None = options.MOVE
    at: str | None = option("D4", "A stone of the group. Found if not given.")
    against: str | None = option("E5", "A stone of the string that it is racing.")
    connect: str | None = option("G4", "A stone to connect it to, or cut it from.")
    to_play: str | None = options.TO_PLAY
    region: str | None = option("A1:F4,G1", "Keep play to these points.")
    play: str | None = option("T10,S11", "Play these first, and say what changed.")
    time: float | None = options.TIME
    nodes: int | None = options.NODES
    table: float = option(
        "MB", "The most memory for the table of positions.", default=DEFAULT_TABLE_MB
    )
    evaluator: str | None = option("NAME", "What scores the leaves if the reading cannot finish.")
    threads: int = option("N", "Threads to read each problem with.", default=1)
    output: Path | None = option(
        "OUT", "The whole tree as .sgf, a sheet as .html, or the line as .svg.", *OUTPUT
    )
    proof: Path | None = option("OUT.sgf", "Write the proof for --at, for goeval verify.")

    def work(self, record: Record, worker: Worker) -> _Answer:
        move = 0 if self.move is None and is_problem(record) else self.move
        position, changed = Position(record, move, self.to_play), None
        problem = Problem.of(
            record,
            move,
            self.to_play,
            point=self.at,
            against=self.against,
            friend=self.connect,
            region=None if self.region is None else _points(position.board, self.region),
            evaluator=self._leaf(),
            context=Context(worker["estimator"]),
        )
        if self.play is not None:
            changed, problem, result = play(problem, _words(self.play), self._budget())
            found = changed.after
        else:
            found, result = problem.solve(self._budget())
        stones = [vertex for vertex in problem.marked if problem.board[vertex]]
        if found.target == "inferred" and stones:
            record._line.warnings.add(
                f"the mark on {stones[0]} was taken to show only the last move"
            )
        trees = []
        if self._suffix not in ("", ".svg"):
            if problem.record:
                authors_nodes(record)  # it refuses the notes of a later release
            trees.append(tree_of(problem, found, result, self._budget()))
        if self.as_json:
            return _json(position, found, changed), problem.board, found, trees
        text = _text(position, problem.board, found, changed, is_read=result is not None)
        return text, problem.board, found, trees

    def report(self) -> None:
        output, proof, trees = self.output, self.proof, list[AnswerTree]()
        self._suffix: str = self.writes(output, ".sgf", ".html", ".htm", ".svg")
        self._check()
        self.must_finish |= proof is not None
        self.jobs = self.jobs or max(usable_cores() // self.threads, 1)
        is_book = self.at is None and self.variation is None  # a point names a stone of one problem
        line: Variation = "problems" if is_book else self.variation
        records = open_records(self.files, self.game, line, every_game=self.at is None)
        if len(first := list(islice(records, 2))) > 1 and self._suffix == ".svg":
            raise GoevalError(
                f"{output}: a picture holds one problem; name one, or write an .html file"
            )
        for report, board, found, grown in self.each("solving", chain(first, records)):
            self.show(report)
            trees += grown
            if proof is not None and isinstance(first[0], Record):
                # Writing a proof out takes longer than finding it.
                time, nodes = self.time and 10 * self.time, self.nodes and 10 * self.nodes
                with naming_errors(first[0]._name):
                    sgf = export_proof(board, found, time=time, nodes=nodes)
                write_output(proof, sgf)
            if output is not None and self._suffix == ".svg":
                write_output(output, solution_svg(board, found).encode())
        if output is not None and trees:
            write_output(output, problem_file(trees, self._suffix))

    def _check(self) -> None:
        for name in "against", "connect", "region":
            if getattr(self, name) is not None and self.at is None:
                raise GoevalError(f"--{name} needs a target: name one with --at")
        if self.connect is not None and (self.against is not None or self.evaluator):
            raise GoevalError("--connect cannot be used with --against or --evaluator")
        if self.to_play is not None:
            parse_colour(self.to_play)
        self._budget(), self._leaf()
        if self.proof is not None:
            if self.at is None or len(self.files) > 1 or holds_files(self.files[0]):
                raise GoevalError("--proof needs one file and a target: name one with --at")
            check_output(self.proof, self.files)
            if self.output is not None and self.output.resolve() == self.proof.resolve():
                raise GoevalError(f"{self.proof}: the proof and the answer need different names")

    def _budget(self) -> Budget:
        return Budget(self.time, self.nodes, None, self.table, self.threads)

    def _leaf(self) -> Evaluator | None:
        return None if self.evaluator is None else resolve_evaluator(self.evaluator)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _points(board: Board, text: str) -> list[tuple[int, int]]:
    """Of vertices and rectangles such as A1:F4, parted by commas or spaces."""
    points = [point for word in _words(text) for point in rectangle(board, word)]
    if not points:
        raise GoevalError("--region names no points: give some, as in A1:F4,G1")
    return points


def _json(position: Position, found: Solution, changed: WhatIf | None) -> dict[str, Any]:
    keys = position.to_json() | {"name": position.record._name, "after_move": position.move}
    if changed:
        before = changed.before and solution_json(changed.before)
        keys |= {"played": changed.played, "changes": changed.changes, "before": before}
    return keys | solution_json(found)


def solution_json(found: Solution) -> dict[str, Any]:
    return asdict(found) | {"guessed": found.guessed, "race": found.race and _race_json(found.race)}


def _race_json(race: RaceCount) -> dict[str, Any]:
    def side(count: LibertyCount, lead: float) -> dict[str, Any]:
        worth = {"eye": count.eye, "lead": lead}
        sizes = {"outside": count.outside, "approach": count.approach, "eye_size": count.eye_size}
        return sizes | {name: int(x) if math.isfinite(x) else None for name, x in worth.items()}

    sides = {"b": side(race.black, race.lead("b")), "w": side(race.white, race.lead("w"))}
    return {**sides, "shared": race.shared, "exact": race.exact}


def _text(
    position: Position, board: Board, found: Solution, changed: WhatIf | None, *, is_read: bool
) -> str:
    line = found.best_try or (() if found.line == ("PASS",) else found.line)
    lines = [position.describe()]
    if changed:
        played = wording.moves(position.board.to_play, changed.played)
        lines.append(f"Then {played}, and {player_name(found.to_play)} to play")
    stones = [stone for stone in found.stones + found.against if board[stone]]
    lines += ["", line_text(board, found.to_play, line, stones), ""]
    lines += changed.changes if changed else ()
    if not is_read and found.points is None:  # the stones have been captured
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
