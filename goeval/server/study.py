"""A record, and all that has been tried on it."""

import secrets
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Self

from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, Point
from goeval.records.line import Line, is_try
from goeval.records.notes import REVIEW, TRIES
from goeval.records.problems import is_problem
from goeval.records.record import Record
from goeval.records.tree import Node, line_nodes, move_nodes, new_game, sgf_point, to_sgf
from goeval.review.game import Review
from goeval.review.notes import annotate

LONGEST_LINE = 5_000  # nodes; each step replays the line from its start
_SETUP = {"AB": "b", "AW": "w", "AE": None}
_END = TRIES.sign(Node(), "end")


class Study:
    """The record's own nodes are never removed. What is tried goes in as signed variations."""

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
        self._replies: set[Node] = set()
        self._notes: dict[Node, dict[str, str]] = {}
        self._reviews: dict[Node, Review] = {}  # the latest, by the last node of its line
        self._is_new = False

        waiting = [(self._root, 1)]
        for node, depth in waiting:
            _check_depth(depth)
            self._number(node)
            node.children = [c for c in node.children if c.children or c.raw != _END.raw]
            self._parents |= dict.fromkeys(node.children, node)
            waiting += [(child, depth + 1) for child in node.children]
        moves = move_nodes([node for node in line if node in self._numbers])
        self.start = self.in_game(moves[0])
        self.visit(self.start if is_problem(record) else moves[len(record.moves)])

    @classmethod
    def blank(cls, size: int, komi: float) -> Self:
        study = cls(Record(to_sgf(new_game(Board(size), KM=f"{komi:g}")), "New board", ()))
        study._is_new = True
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
            if not is_try(child.raw) or is_try(parent.children[0].raw):
                self._followed[parent] = child

    def in_game(self, node: Node) -> Node:
        """Where the way to this node leaves the record."""
        return [self._root, *takewhile(lambda each: not is_try(each.raw), self.path(node))][-1]

    def base(self, node: Node) -> Node:
        """What its moves were tried on: the game, or stones that were set up in it."""
        base = self.in_game(node)
        tries = self.path(node)[len(self.path(base)) : -1]
        return [base, *(each for each in tries if not each.is_move)][-1]

    def line(self, node: Node) -> list[Node]:
        """The game to its end, along the branch that this node is on or was tried from.

        Tries count only if there is no game.
        """
        nodes = self.path(self.in_game(node))
        while following := self.next(nodes[-1]):
            nodes.append(following)
        own = nodes[: nodes.index(self.in_game(nodes[-1])) + 1]
        return own if any(each.is_move for each in own) else nodes

    def tried(self, node: Node) -> int:
        """How many of the last moves up to here are not the record's."""
        return len([*takewhile(lambda n: n.is_move and is_try(n.raw), self.path(node)[::-1])])

    def move(self, node: Node) -> tuple[Colour, str] | None:
        colour, vertex = node.move(self._empty) if node.is_move else (None, None)
        return (colour, vertex) if colour and vertex else None

    def board(self, node: Node) -> Board:
        path = self.path(node)
        moves = sum(each.is_move for each in path)
        # The record's next move says whose turn it is, and whether handicap stones are played.
        while path[-1].children and not _has_setup(ahead := path[-1].children[0]):
            if is_try(ahead.raw):
                break
            path.append(ahead)
            if ahead.is_move:
                break
        line = Line([each.raw for each in path])
        if len(line.moves) < moves:
            raise GoevalError(f"the record breaks off at {line.fault}")
        return line.board(moves)

    def game(self, node: Node) -> tuple[Record, list[Node]]:
        """The `line` as a record, and its `move_nodes`."""
        REVIEW.remove(self._copies()[self._root])  # a later release's is refused now, not on saving
        line = self.line(node)
        copies = [Node(each.raw) for each in line]
        for parent, child in pairwise(copies):
            parent.children.append(child)
        return Record(to_sgf(copies[0]), self.record._name, ()), move_nodes(line)

    # Changing it

    def play(self, node: Node, moves: Sequence[tuple[Colour, str]], is_line: bool) -> list[Node]:
        """A node for each move. If any is illegal, nothing changes.

        On a new board that is no problem, moves make the game, unless they show a line of goeval's.
        """
        is_game = self._is_new and "AW" not in self._root.raw and not (is_line or is_try(node.raw))
        board, nodes = self.board(node), [node]
        _check_depth(len(self.path(node)) + len(moves))
        for colour, point in moves:
            board.play(colour, point)
        for colour, point in moves:
            new = Node().add_move(board, colour, point)
            known = (
                child
                for child in nodes[-1].children
                if self.move(child) == self.move(new) and not (is_game and is_try(child.raw))
            )
            nodes.append(next(known, None) or self._add(nodes[-1], new, is_game))
        return nodes[1:]

    def extend(self, last: Node, colour: Colour, point: str) -> Node:
        """Adds a move to the game itself."""
        board = self.board(last)
        board.play(colour, point)
        self.visit(node := self._add(last, Node().add_move(board, colour, point), is_game=True))
        return node

    def retract(self, last: Node) -> Node:
        self._remove(last)
        self.visit(self._parents[last])
        return self.current

    def reply(self, node: Node, colour: Colour, point: str, words: str) -> Node:
        (child,) = self.play(node, [(colour, point)], is_line=False)
        self._replies.add(child)
        self.note(child, "reply", words)
        return child

    def can_take_back(self, node: Node) -> bool:
        return self._is_users(node) or node in self._replies

    def take_back(self, node: Node) -> Node:
        """A try, or a reply and the move that it answered. One with variations is kept."""
        if not self.can_take_back(node):
            raise GoevalError("there is no move of yours to take back here")
        for _ in range(1 + (node in self._replies)):
            child, node = node, self._parents[node]
            if self._is_users(child) and not (child.children or child in self._reviews):
                self._remove(child)
        self.visit(node)
        return node

    def set_up(self, node: Node, point: Point | None, stone: Colour | None, turn: Colour) -> Node:
        """Puts a stone or none at the point. A run of such changes shares a node."""
        board = self.board(node)
        if point is not None:
            board.setup(**{{"b": "black", "w": "white", None: "empty"}[stone]: [point]})
        is_start = node is self.start and (is_problem(self.record) or not self.record.moves)
        if node.is_move or not (is_start or (is_try(node.raw) and not node.children)):
            _check_depth(len(self.path(node)) + 1)
            node = self._add(node, Node())
        # A problem is corrected in place. What was played on the old stones goes on under them.
        if played := [child for child in node.children if child.is_move or not is_try(child.raw)]:
            self._adopt(self._add(node, Node()), played)
        diagrams = {child: self.board(child) for child in node.children}
        board.to_play = turn
        for each, stones in {node: board, **diagrams}.items():
            self._set_stones(each, stones)
            if each is not node and not _has_setup(each):  # the old stones are back
                self._adopt(node, each.children)
                self._remove(each)
        self._notes.pop(node, None)  # the verdicts were about other stones
        TRIES.remove(Node(node.raw))
        if node is not self.start:
            TRIES.sign(node)
        self.is_saved = False
        return node

    def note(self, node: Node, subject: str, words: str) -> None:
        """For the saved file. It replaces an earlier note on the same subject."""
        self.is_saved &= self._notes.get(node, {}).get(subject) == words
        self._notes.setdefault(node, {})[subject] = words

    def keep(self, last: Node, review: Review) -> None:
        """For the saved file. The review's own thread may call this."""
        self._reviews, self.is_saved = {last: review}, False

    def save(self) -> bytes:
        self.is_saved, copies = True, self._copies()
        for node, copy in copies.items():
            for words in self._notes.get(node, {}).values():
                if words not in "\n".join(node.get("C")):
                    TRIES.comment(copy, words)
            if node.children and is_try(node.children[0].raw) and not is_try(node.raw):
                copy.children.insert(0, Node(dict(_END.raw)))
        for last, review in self._reviews.items():
            if last in copies:  # or it was taken back while the review ran
                annotate(review, [copies[node] for node in self.path(last)])
        return to_sgf(copies[self._root])

    def _copies(self) -> dict[Node, Node]:
        copies = {node: Node(dict(node.raw)) for node in self._nodes.values()}
        for node, copy in copies.items():
            copy.children = [copies[child] for child in node.children]
        return copies

    def _is_users(self, node: Node) -> bool:
        return node.is_move and (self._is_new or is_try(node.raw))

    def _number(self, node: Node) -> None:
        self._nodes[self._numbers.setdefault(node, len(self._numbers))] = node

    def _add(self, parent: Node, child: Node, is_game: bool = False) -> Node:
        # A review's moves on the way are signed too, so that they stay tries when it is replaced.
        for node in [] if is_game else [child, *(n for n in self.path(parent) if is_try(n.raw))]:
            TRIES.sign(node)
        self._number(child)
        self._adopt(parent, [child])
        self.is_saved = False
        return child

    def _adopt(self, parent: Node, children: list[Node]) -> None:
        for child in list(children):
            if former := self._parents.get(child):
                former.children.remove(child)
                self._followed.pop(former, None)
            self._parents[child] = parent
            own = sum(not is_try(each.raw) for each in parent.children)
            parent.children.insert(len(parent.children) if is_try(child.raw) else own, child)

    def _remove(self, node: Node) -> None:
        self._parents[node].children.remove(node)
        self._followed.pop(self._parents[node], None)
        del self._nodes[self._numbers[node]]

    def _set_stones(self, node: Node, board: Board) -> None:
        before = self._empty if node is self._root else self.board(self._parents[node])
        columns, rows = board.size
        points = ((row, column) for row in range(rows) for column in range(columns))
        changed = [at for at in points if board[at] != before[at]]
        for name, content in _SETUP.items():
            node.set(name, *(sgf_point(board, at) for at in changed if board[at] == content))
        node.set("PL", board.to_play.upper())


def _has_setup(node: Node) -> bool:
    return not node.raw.keys().isdisjoint(_SETUP)


def _check_depth(depth: int) -> None:
    if depth > LONGEST_LINE:
        raise GoevalError(f"the board takes lines of up to {LONGEST_LINE:,} moves")
