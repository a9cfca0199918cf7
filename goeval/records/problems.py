"""Problem files: a position to solve, perhaps with marks, and the answer as the main line."""

from goeval.go.board import Board, vertices
from goeval.records.points import point_list
from goeval.records.record import Record

_MARKS = ("TR", "SQ", "CR", "MA", "M", "SL", "LB")


def is_problem(record: Record) -> bool:
    """Whether the record starts from setup stones that are no handicap."""
    start = record.board(0)
    diagram = start.to_diagram()
    if "O" in diagram or "X" not in diagram:
        return "O" in diagram
    return not (record._line.header.handicap >= 2 or start.to_play == "w")


def marks(record: Record) -> dict[str, tuple[str, ...]]:
    """The marked vertices of the starting position, by SGF property: {"TR": ("D4", "D5")}."""
    opening = record._line.opening
    before_move = [node for node in opening if "B" not in node and "W" not in node] or opening
    found = {}
    for name in _MARKS:
        values = [value for node in before_move for value in node.get(name, ())]
        if name == "LB":
            values = [value.partition(b":")[0] for value in values]
        points = dict.fromkeys(p for value in values for p in point_list(value, record.size) or ())
        if points:
            found[name] = vertices(Board(*record.size), points)
    return found
