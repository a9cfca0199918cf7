"""Problem files: a position to solve, perhaps with marks, and the answer as the main line."""

from collections.abc import Iterator
from typing import Any

from sgfmill import sgf_grammar

from goeval.go.board import Board, vertices
from goeval.records.header import Properties
from goeval.records.line import is_try, moves_in
from goeval.records.points import marks_in, point_list
from goeval.records.record import Record
from goeval.records.variations import branches

SETUP = ("AB", "AW", "AE", "VW", "PL")


def is_problem(record: Record) -> bool:
    """Whether the record starts from setup stones that are no handicap."""
    start = record.board(0)
    diagram = start.to_diagram()
    if "O" in diagram or "X" not in diagram:
        return "O" in diagram
    return not (record._line.header.handicap >= 2 or start.to_play == "w")


def marks(record: Record) -> tuple[str, ...]:
    """The marked vertices of the starting position."""
    marked = {point: None for node in _before_move(record) for point in marks_in(node, record.size)}
    return vertices(Board(*record.size), marked)


def view(record: Record) -> tuple[str, ...]:
    """The vertices that VW shows at the start, or none if the whole board is shown."""
    values = next((node["VW"] for node in reversed(_before_move(record)) if "VW" in node), [])
    if len(values) == 2 and all(len(value) == 2 for value in values):
        values = [b":".join(values)]  # before FF[4], two corners
    points = dict.fromkeys(p for value in values for p in point_list(value, record.size) or ())
    columns, rows = record.size
    return vertices(Board(columns, rows), points) if len(points) < columns * rows else ()


def _before_move(record: Record) -> list[Properties]:
    opening = record._line.opening
    return [node for node in opening if not moves_in(node)] or opening


def problem_lines(sgf: bytes) -> list[int]:
    """The first line of each problem: several in a book that is stored as variations of one root.

    A fork divides problems if its branches set up positions. Beside a branch that answers the
    position so far, they are only that answer's diagrams.
    """
    tree = sgf_grammar.parse_sgf_game(sgf)
    starts: dict[Any, str | None] = {}  # what comes first from each branch on
    for branch in reversed(branches(tree)):
        kinds = (*_kinds(branch), *map(starts.get, branch.children))
        starts[branch] = None if is_try(branch.sequence[0]) else next(filter(None, kinds), None)

    found, waiting = [], [(tree, False)]
    while waiting:
        branch, has_stones = waiting.pop()
        has_stones |= any("AB" in node or "AW" in node for node in branch.sequence)
        ahead = [start for child in branch.children if (start := starts[child])]
        is_answered = "move" in (*_kinds(branch), *(ahead if has_stones else ahead[:1]))
        if ahead and not is_answered:
            waiting += [(c, has_stones) for c in reversed(branch.children)]
        elif starts[branch] and (has_stones or branch is tree):  # not a preface
            found.append(branch.line)
    return found or [1]


def _kinds(branch: Any) -> Iterator[str]:
    for node in branch.sequence:
        if any(name in node for name in SETUP):
            yield "setup"
        if moves_in(node):
            yield "move"
