"""The tree that a problem's author wrote, and which of its lines are marked right."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from goeval.go.board import Board, Colour, opponent
from goeval.records.line import is_try
from goeval.records.notes import ANSWER, remove_tries
from goeval.records.problems import SETUP, problem_lines
from goeval.records.record import Record
from goeval.records.tree import Node, line_nodes
from goeval.teaching.growing import Variation

# Capitals are a mark wherever they stand, but only as a word, and not after a denial.
_DENIED = r"(?i:(?:\bnot|n['’]t)\W+(?:(?:quite|the|exactly|really)\s+)?)"
_RIGHT = re.compile(
    r"(?<![A-Z])RIGHT(?![A-Za-z])|(?i:^\W*((also|this is|that's) )?(correct|right(?= *([.!]|$)))\b)"
    r"|正解|정해",
    re.M,
)
_WRONG = re.compile(
    rf"(?<![A-Z])WRONG(?![A-Za-z])|{_DENIED}RIGHT|(?i:^\W*(wrong|incorrect|fail))"
    r"|失[敗败]|[不非]是?正解|正解(?:では|じゃ)(?:な|あり)|실패|정해가? ?아[니님닙]",
    re.M,
)
_STONES = ("AB", "AW", "AE")


@dataclass(eq=False)
class AuthorsMove:
    colour: Colour
    move: str | None  # None if it is no point of the board
    nodes: list[Node]  # its own, and those after it that have no move
    right: bool = False
    children: list["AuthorsMove"] = field(default_factory=list, repr=False)

    @property
    def comment(self) -> str:
        return "\n".join(text for node in self.nodes for text in node.get("N") + node.get("C"))

    def has(self, *names: str) -> bool:
        return any(name in node.raw for node in self.nodes for name in names)


def authors_nodes(record: Record, *, keep_ours: bool = False) -> list[Node]:
    """From the root to the node that sets the problem, in a tree that holds no other problem."""
    line = [*takewhile(lambda node: not is_try(node.raw), line_nodes(record))]
    first = next((i for i, node in enumerate(line) if node.is_move), len(line))
    last = max((i for i in range(first) if not line[i].raw.keys().isdisjoint(SETUP)), default=0)
    if len(problem_lines(record._sgf)) > 1:
        for node, child in pairwise(line[: last + 1]):
            node.children = [child]
    remove_tries(line[0])
    if not keep_ours:
        ANSWER.remove(line[0], keep=line[: last + 1])
    return line[: last + 1]


def authors_tree(start: Node, board: Board) -> AuthorsMove:
    """The position itself is the first entry, as if the opponent had just moved."""
    moves = [root := AuthorsMove(opponent(board.to_play), None, [start])]
    for parent in moves:
        parent.children = [AuthorsMove(*node.move(board), [node]) for node in _next_moves(parent)]
        moves += parent.children
    _mark_right(moves, board.to_play)
    return root


def with_authors(
    ours: Variation | None, theirs: AuthorsMove, after: Board, solver: Colour, right: bool = True
) -> Variation:
    """One move with the lines of both. Where they disagree on the solver's move, the author wins.

    `after` is the position after it.
    """
    own = {one.move: one for one in ours.variations} if ours else {}
    merged: dict[str, Variation] = {}
    for child in theirs.children:
        colour, move = opponent(theirs.colour), child.move
        if child.colour != colour or move is None or not after.is_legal(colour, move):
            continue
        # A defence with no right answer is a remark, and so is all that follows a last right move.
        is_remark = right and not child.right and colour != solver
        if is_remark or (move in merged and (merged[move].right or not child.right)):
            continue
        board, is_right = after.copy(), right and child.right
        board.play(colour, move)
        same = own[move] if move in own and own[move].right == is_right else None
        merged[move] = with_authors(same, child, board, solver, is_right)
    lines = [*merged.values(), *(one for move, one in own.items() if move not in merged)]
    said = " ".join(re.sub(r"\b(RIGHT|WRONG)\b", "", theirs.comment).split())
    found = ours or Variation(theirs.colour, theirs.move or "PASS", right)
    return replace(
        found,
        comment=found.comment if found.comment and not lines else said,
        variations=tuple(sorted(lines, key=lambda one: not one.right)),
    )


def _next_moves(parent: AuthorsMove) -> Iterator[Node]:
    """A branch that sets up other stones is a diagram, and no answer."""
    waiting = parent.nodes[0].children[::-1]
    while waiting:
        node = waiting.pop()
        if node.is_move:
            yield node
        elif node.raw.keys().isdisjoint(_STONES):
            waiting += node.children[::-1]
            parent.nodes += [node] * (not node.children or len(parent.nodes[-1].children) == 1)


def _mark_right(moves: list[AuthorsMove], solver: Colour) -> None:
    """By the comments if any says so, or else by TE, or else the main line."""

    def is_wrong(move: AuthorsMove) -> bool:
        is_bad = move.has("WV") or (move.colour == solver and move.has("BM"))
        return is_bad or bool(_WRONG.search(move.comment))

    root, *played = moves
    marked = [m for m in played if _RIGHT.search(m.comment) and not _WRONG.search(m.comment)]
    is_by_comment = bool(marked)
    tesuji = [m for m in played if m.colour == solver and m.has("TE")]
    marked = marked or tesuji or [root]
    for move in marked:
        move.right = True
    for move in reversed(moves):
        move.right |= any(child.right for child in move.children)
    for move in [] if is_by_comment else marked:
        while not any(child.right for child in move.children) and (
            child := next((c for c in move.children if not is_wrong(c)), None)
        ):
            child.right, move = True, child
