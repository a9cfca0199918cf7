"""A review written into the game's own tree, in a way that a later review can take back out.

Version 1 of the notes, which every later release must be able to remove:

- a comment ends with a block from `-- goeval review 1 --` to `-- end of goeval review --`;
- `GV[goeval 1 move]` is on each node that the review added;
- `GV[goeval 1 TR dd ee]` lists the values that it added to a property, here TR.
"""

import re
from collections.abc import Iterable

from goeval.errors import GoevalError
from goeval.go.board import Board, Colour
from goeval.records.points import point_list, sgf_name
from goeval.records.record import Record
from goeval.records.tree import Node, line_nodes, sgf_point, to_sgf
from goeval.review.game import Review
from goeval.review.moment import Moment, spelt

_VERSION = 1
_LEDGER = "GV"
_ENTRY = re.compile(rb"goeval (\d{1,9}) (.+)", re.S)
_BLOCK = re.compile(
    rb"(?:\r?\n\r?\n)?-- goeval review \d+ --"
    rb"(?:(?!-- goeval review ).)*?-- end of goeval review --",
    re.S,
)
_MARKS = ("TR", "SQ", "CR", "MA", "LB")  # SGF allows a point only one


def without_notes(record: Record) -> list[Node]:
    """The main line of the tree as it was before any review, with all that users have added."""
    line = line_nodes(record)
    nodes = [line[0]]
    for node in nodes:
        nodes += node.children
    ours = {node for node in nodes if _clear(node)}.difference(line)
    for node in reversed(nodes):
        node.children = [
            child
            for child in node.children
            if child not in ours or child.children or set(child.raw) - {"B", "W"}
        ]
    return line


def _clear(node: Node) -> bool:
    """Removes our comments and marks, and says whether the node itself is ours."""
    if any(map(_BLOCK.search, node.raw.get("C", ()))):
        _keep(node, "C", filter(None, (_BLOCK.sub(b"", text) for text in node.raw["C"])))
    is_ours = False
    for value in node.raw.get(_LEDGER, ()):
        if not (entry := _ENTRY.fullmatch(value)):
            continue
        if int(entry[1]) > _VERSION:
            raise GoevalError(
                "its notes are from a later release of goeval, which can replace them"
            )
        name, *added = entry[2].decode(errors="replace").split(" ")
        is_ours |= name == "move"
        if name in _MARKS:
            _keep(node, name, (v for v in node.raw.get(name, ()) if v.decode() not in added))
        _keep(node, _LEDGER, (other for other in node.raw.get(_LEDGER, ()) if other != value))
    return is_ours


def _keep(node: Node, name: str, values: Iterable[bytes]) -> None:
    node.raw[name] = list(values)
    if not node.raw[name]:
        del node.raw[name]


def annotated_sgf(review: Review) -> bytes:
    line = without_notes(review.record)
    places = [i for i, node in enumerate(line) if node.is_move]
    summary = [f"Move {m.move}: {m.title} ({m.standing})." for m in review.moments]
    _comment(line[0], "\n".join(summary) or "No moments found.")
    for moment in sorted(review.moments, key=lambda moment: moment.move):
        place = places[moment.move - 1]
        node, board = line[place], review.scenes[moment.move - 1].board
        better = f"Better: {spelt(moment.better_moves)}"
        _comment(node, f"{moment.title} ({moment.standing}).\n{moment.explanation}\n{better}")
        _mark_fight(node, board, moment)
        if moment.better != "PASS":
            _mark(node, board, "LB", [f"{sgf_point(board, moment.better)}:A"])
        if place == 0 or not node.raw.keys().isdisjoint(("AB", "AW", "AE")):
            continue  # no node holds the position before this move
        branch = _branch(line[place - 1], board, moment.better_moves)
        _comment(branch, f"Better than {moment.played} ({moment.standing}).")
        _mark_fight(branch, board, moment)
        if moment.punishment:
            # A child of the last node would lengthen the main line.
            moves = [] if node.children else [(moment.colour, moment.played)]
            parent = node if node.children else line[place - 1]
            branch = _branch(parent, board, moves + moment.punishing_moves)
            _comment(branch, f"Why {moment.played} fails ({moment.standing}).")
    return to_sgf(line[0])


def _comment(node: Node, text: str) -> None:
    block = Node()
    block.set("C", f"-- goeval review {_VERSION} --\n{text}\n-- end of goeval review --")
    *others, last = node.raw.get("C", [b""])
    node.raw["C"] = [*others, (last + b"\n\n" if last else b"") + block.raw["C"][0]]


def _mark_fight(node: Node, board: Board, moment: Moment) -> None:
    _mark(node, board, "TR", [sgf_point(board, stone) for stone in moment.stones])
    _mark(node, board, "SQ", [sgf_point(board, stone) for stone in moment.against])


def _mark(node: Node, board: Board, name: str, values: list[str]) -> None:
    marked = {
        sgf_name(point).decode()
        for mark in _MARKS
        for value in node.raw.get(mark, ())
        for point in point_list(value[:2] if mark == "LB" else value, board.size) or ()
    }
    if values := [value for value in values if value[:2] not in marked]:
        node.add(name, *values)
        node.add(_LEDGER, " ".join(["goeval", str(_VERSION), name, *values]))


def _branch(parent: Node, board: Board, moves: list[tuple[Colour, str]]) -> Node:
    node = parent
    for colour, vertex in moves:
        node = node.add_move(board, colour, vertex)
        node.add(_LEDGER, f"goeval {_VERSION} move")
    return parent.children[-1]
