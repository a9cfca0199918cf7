"""A record, and all that has been tried on it."""

import secrets
from collections.abc import Sequence
from itertools import pairwise
from typing import Self

from goeval._core.board import vertex_of
from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, Point, parse_colour
from goeval.records.line import Line
from goeval.records.points import move_points
from goeval.records.problems import is_problem
from goeval.records.record import Record
from goeval.records.tree import Node, line_nodes, move_nodes, new_game, sgf_point, to_sgf
from goeval.server.limits import LONGEST_LINE

_SETUP = {"AB": "b", "AW": "w", "AE": None}


class Study:
    """The record's own nodes are never removed. What is tried goes in as variations."""

    def __init__(self, record: Record) -> None:
        self.id = secrets.token_hex(8)  # by which a page sees that another has opened a new game
        self.record = record
        self.is_saved = True
        line = line_nodes(record)
        self._root, self._empty = line[0], Board(*record.size)
        self._nodes: dict[int, Node] = {}
        self._numbers: dict[Node, int] = {}
        self._parents: dict[Node, Node] = {}
        self._followed: dict[Node, Node] = {}  # at a fork, the branch last visited
        self._added: set[Node] = set()
        self._replies: set[Node] = set()
        self._notes: dict[Node, dict[str, str]] = {}

        waiting = [(self._root, 1)]
        for node, depth in waiting:
            _check_depth(depth)
            self._number(node)
            self._parents |= dict.fromkeys(node.children, node)
            waiting += [(child, depth + 1) for child in node.children]
        moves = move_nodes(line)
        self.start = moves[0]
        self.visit(self.start if is_problem(record) else moves[len(record.moves)])

    @classmethod
    def blank(cls, size: int, komi: float) -> Self:
        root = new_game(Board(size))
        root.set("KM", f"{komi:g}")
        study = cls(Record(to_sgf(root), "New board", ()))
        study._added.add(study._root)
        return study

    # Finding the way

    def node(self, number: int) -> Node:
        if number not in self._nodes:
            raise GoevalError("there is no such position: it may have been taken back")
        return self._nodes[number]

    def number(self, node: Node) -> int:
        return self._numbers[node]

    def path(self, node: Node) -> list[Node]:
        """From the root."""
        nodes = [node]
        while nodes[-1] in self._parents:
            nodes.append(self._parents[nodes[-1]])
        return nodes[::-1]

    def next(self, node: Node) -> Node | None:
        return self._followed.get(node) or next(iter(node.children), None)

    def visit(self, node: Node) -> None:
        """A variation of the record is remembered, but a try does not turn the game aside."""
        self.current, path = node, self.path(node)
        for parent, child in pairwise(path):
            if child not in self._added or parent.children[0] in self._added:
                self._followed[parent] = child

    def in_game(self, node: Node) -> Node:
        """Where the way to this node leaves the record."""
        return [self._root, *(n for n in self.path(node) if n not in self._added)][-1]

    def line(self, node: Node) -> list[Node]:
        """The game from start to end, along the branch that this node is on or was tried from."""
        nodes = self.path(self.in_game(node))
        while following := self.next(nodes[-1]):
            nodes.append(following)
        return nodes

    def tried(self, node: Node) -> int:
        """How many of the last moves up to here are not the record's."""
        path = self.path(node)[::-1]
        return next((i for i, n in enumerate(path) if not self._is_try(n)), len(path))

    def move(self, node: Node) -> tuple[Colour, str] | None:
        for name in "BW":
            for value in node.raw.get(name, ()):
                if (point := move_points(self.record.size).get(value)) is not None:
                    return parse_colour(name), vertex_of(self._empty, point)
        return None

    def board(self, node: Node) -> Board:
        path = self.path(node)
        moves = sum(each.is_move for each in path)
        # The record's next move says whose turn it is, and whether handicap stones are played.
        while path[-1].children and not _has_setup(ahead := path[-1].children[0]):
            if ahead in self._added:
                break
            path.append(ahead)
            if ahead.is_move:
                break
        line = Line([each.raw for each in path])
        if len(line.moves) < moves:
            raise GoevalError(f"the record breaks off at {line.fault}")
        return line.board(moves)

    def game(self, node: Node) -> tuple[Record, list[Node]]:
        """The `line` as a record, and its `move_nodes`. Tries count only if there is no game."""
        line = self.line(node)
        own = [each for each in line if each not in self._added]
        line = own if any(each.is_move for each in own) else line
        copies = [Node(each.raw) for each in line]
        for parent, child in pairwise(copies):
            parent.children.append(child)
        return Record(to_sgf(copies[0]), self.record._name, ()), move_nodes(line)

    # Changing it

    def play(self, node: Node, moves: Sequence[tuple[Colour, str]]) -> list[Node]:
        """A node for each move. If any is illegal, nothing changes."""
        board, nodes = self.board(node), [node]
        _check_depth(len(self.path(node)) + len(moves))
        for colour, point in moves:
            board.play(colour, point)
        for colour, point in moves:
            parent, move = nodes[-1], [sgf_point(board, point)]
            known = next((n for n in parent.children if n.get(colour.upper()) == move), None)
            nodes.append(known or self._add(parent, parent.add_move(board, colour, point)))
        return nodes[1:]

    def reply(self, node: Node, colour: Colour, point: str, words: str) -> Node:
        (child,) = self.play(node, [(colour, point)])
        self._replies.add(child)
        self.note(child, "reply", words)
        return child

    def can_take_back(self, node: Node) -> bool:
        return self._is_try(node) or node in self._replies

    def take_back(self, node: Node) -> Node:
        """A try, or a reply and the move that it answered. One with variations is kept."""
        if not self.can_take_back(node):
            raise GoevalError("there is no move of yours to take back here")
        for _ in range(1 + (node in self._replies)):
            child, node = node, self._parents[node]
            if child in self._added and not child.children:
                node.children.remove(child)
                self._followed.pop(node, None)
                del self._nodes[self._numbers[child]]
        self.visit(node)
        return node

    def set_up(self, node: Node, point: Point | None, stone: Colour | None, turn: Colour) -> Node:
        """Puts a stone or none at the point. A run of such changes shares a node."""
        board = self.board(node)
        if point is not None:
            board.setup(**{{"b": "black", "w": "white", None: "empty"}[stone]: [point]})
        if node not in self._added or node.is_move or node.children:
            _check_depth(len(self.path(node)) + 1)
            node.children.append(Node())
            node = self._add(node, node.children[-1])
        before = self._empty if node is self._root else self.board(self._parents[node])
        columns, rows = board.size
        points = ((row, column) for row in range(rows) for column in range(columns))
        changed = [at for at in points if board[at] != before[at]]
        for name, content in _SETUP.items():
            node.set(name, *(sgf_point(board, at) for at in changed if board[at] == content))
        node.set("PL", turn.upper())
        self._notes.pop(node, None)  # they were about other stones
        self.is_saved = False
        return node

    def note(self, node: Node, subject: str, words: str) -> None:
        """For the saved file. It replaces an earlier note on the same subject."""
        self._notes.setdefault(node, {})[subject] = words

    def save(self) -> bytes:
        own = {node: node.raw for node in self._notes}
        for node, notes in self._notes.items():
            node.raw, comment = dict(node.raw), "\n".join(node.get("C"))
            new = [words for words in notes.values() if words not in comment]
            node.set("C", "\n\n".join(filter(None, [comment, *new])))
        sgf = to_sgf(self._root)
        for node, raw in own.items():
            node.raw = raw
        self.is_saved = True
        return sgf

    def _is_try(self, node: Node) -> bool:
        return node in self._added and node.is_move

    def _number(self, node: Node) -> None:
        self._nodes[self._numbers.setdefault(node, len(self._numbers))] = node

    def _add(self, parent: Node, child: Node) -> Node:
        self._number(child)
        self._parents[child] = parent
        self._added.add(child)
        self.is_saved = False
        return child


def _has_setup(node: Node) -> bool:
    return not node.raw.keys().isdisjoint(_SETUP)


def _check_depth(depth: int) -> None:
    if depth > LONGEST_LINE:
        raise GoevalError(f"the board takes lines of up to {LONGEST_LINE:,} moves")
