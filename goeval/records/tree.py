"""A record's whole game tree, to read, to annotate and to write back."""

from __future__ import annotations

from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from sgfmill import sgf_grammar

from goeval._core.board import point_of, vertex_of
from goeval.go.board import Board, Colour, Point
from goeval.records.header import Properties, simple_text
from goeval.records.line import moves_in, standard_nodes
from goeval.records.points import marks_in, move_points, sgf_name
from goeval.records.record import Record
from goeval.records.syntax import unmistakable
from goeval.records.variations import branches, path_to


@dataclass(slots=True, eq=False)
class Node:
    """`raw` keeps the values as the file escaped them; the methods take and give plain text."""

    raw: Properties = field(default_factory=dict)
    children: list[Node] = field(default_factory=list, repr=False)

    def get(self, name: str) -> list[str]:
        return [sgf_grammar.text_value(value).decode() for value in self.raw.get(name, ())]

    def set(self, name: str, *values: str) -> None:
        """Replaces a property. Without values, removes it."""
        if values:
            self.raw[name] = [_escape(value) for value in values]
        else:
            self.raw.pop(name, None)

    def add(self, name: str, *values: str) -> None:
        if values:
            self.raw[name] = [*self.raw.get(name, ()), *map(_escape, values)]

    def add_move(self, board: Board, colour: Colour, point: Point) -> Node:
        """A new last child that plays a move or "pass". `board` only gives the size."""
        child = Node()
        child.set(colour.upper(), sgf_point(board, point))
        self.children.append(child)
        return child

    def move(self, board: Board) -> tuple[Colour, str | None]:
        """With None for what is no point. `board` only gives the size."""
        name, value = moves_in(self.raw)[0]
        point = move_points(board.size).get(value)
        return "b" if name == "B" else "w", None if point is None else vertex_of(board, point)

    def marks(self, board: Board) -> dict[str, tuple[str, str]]:
        """Each marked vertex, with its property and any label."""
        found = marks_in(self.raw, board.size).items()
        return {vertex_of(board, p): (name, simple_text(label)) for p, (name, label) in found}

    @property
    def is_move(self) -> bool:
        return "B" in self.raw or "W" in self.raw


def _escape(text: str) -> bytes:
    return bytes(sgf_grammar.escape_text(text.encode(errors="replace")))


def sgf_point(board: Board, point: Point) -> str:
    """SGF's name for a point; a pass is empty."""
    return sgf_name(point_of(board, point)).decode()


def line_nodes(record: Record) -> list[Node]:
    """The nodes of the record's line, in a fresh copy of its whole tree: the first is the root.

    Properties are as written, but for what other programs would misread: moves are spelled in
    the standard way, one to a node, and handicap stones that HA only implied are set up.
    """
    tree = sgf_grammar.parse_sgf_game(record._sgf)
    made: dict[Any, list[Node]] = {}
    for branch in reversed(branches(tree)):
        standard = (one for raw in branch.sequence for one in standard_nodes(raw, record.size))
        nodes = made[branch] = [*map(Node, standard)]
        for node, child in pairwise(nodes):
            node.children = [child]
        nodes[-1].children = [made[child][0] for child in branch.children]
    if handicap := record._line.implied_handicap:
        made[tree][0].raw["AB"] = [sgf_name(point) for point in handicap]
    return [node for branch in path_to(tree, record._variation) for node in made[branch]]


def move_nodes(line: list[Node]) -> list[Node]:
    """From `line_nodes`: entry n is the node of move n; entry 0 is the last before move 1."""
    first = next((i for i, node in enumerate(line) if node.is_move), len(line))
    return [line[max(first - 1, 0)], *(node for node in line if node.is_move)]


def new_game(board: Board, **details: str) -> Node:
    """A root that sets up the board's stones and says whose turn it is."""
    columns, rows = board.size
    root = Node({name: [_escape(text)] for name, text in details.items() if text})
    root.set("SZ", str(columns) if columns == rows else f"{columns}:{rows}")
    for string in board.strings():
        root.add(f"A{string.colour.upper()}", *(sgf_point(board, p) for p in string.stones))
    root.set("PL", board.to_play.upper())
    return root


def to_sgf(root: Node) -> bytes:
    """The tree as FF[4] in UTF-8."""
    top = Node(root.raw | {"FF": [b"4"], "GM": [b"1"], "CA": [b"UTF-8"]}, root.children)
    tree = sgf_grammar.make_coarse_game_tree(
        top, lambda n: n.children, lambda n: unmistakable(n.raw)
    )
    return bytes(sgf_grammar.serialise_game_tree(tree))
