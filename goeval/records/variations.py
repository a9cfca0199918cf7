"""The lines through a game tree, and which of them is the game."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from goeval.records.header import Properties, simple_text
from goeval.records.line import is_try
from goeval.records.results import standard_result

_MOST_TAKEN_BACK = 2  # moves
_LONGEST_COMMENTARY = 40  # moves of a variation that was never played


@dataclass(slots=True)
class _Rest:
    """The game from some branch to its end."""

    line: int = 1  # which of those that go through the branch
    moves: int = 0
    passes: int = 0  # at its end
    is_marked: bool = False  # it ends with territory marked
    is_timed: bool = False  # it ends with a clock's reading, which only a real move has
    has_diagram: bool = False


def paths(tree: Any) -> Iterator[list[Any]]:
    """Each way through an sgfmill game tree, as its branches from the root, in file order.

    The list is reused, so that a walk over all of them takes linear time.
    """
    path: list[Any] = []
    waiting = [(0, tree)]
    while waiting:
        depth, branch = waiting.pop()
        path[depth:] = [branch]
        if not branch.children:
            yield path
        waiting.extend((depth + 1, child) for child in reversed(branch.children))


def game_line(tree: Any) -> int:
    """The main line, unless that stops at moves that were taken back while the game went on."""
    if not tree.children or any("AW" in node for node in tree.sequence):
        return 1
    result = standard_result(simple_text(tree.sequence[0].get("RE", [b""])[0]))
    found: dict[int, tuple[_Rest, int]] = {}  # with its number of lines, by the id of a branch
    for branch in upwards(tree):
        best, count = _Rest(), 0
        for rest, lines in (found.pop(id(child)) for child in branch.children):
            if not count or _goes_on(rest, best, result):
                best, rest.line = rest, count + rest.line
            count += lines
        for node in reversed(branch.sequence):
            best = _before(node, best)
        found[id(branch)] = best, count or 1
    return found[id(tree)][0].line


def upwards(tree: Any) -> list[Any]:
    """Its branches, each after its children."""
    branches = [tree]
    for branch in branches:
        branches += branch.children
    return branches[::-1]


def _before(node: Properties, rest: _Rest) -> _Rest:
    if is_try(node):
        return _Rest(rest.line)
    rest.has_diagram |= not node.keys().isdisjoint(("AB", "AW", "AE"))
    rest.is_marked |= not rest.moves and ("TB" in node or "TW" in node)
    if move := node.get("B") or node.get("W"):
        rest.is_timed |= not rest.moves and ("BL" in node or "WL" in node)
        rest.passes += rest.moves == rest.passes and move[0] in (b"", b"tt")
        rest.moves += 1
    return rest


def _goes_on(other: _Rest, first: _Rest, result: str | None) -> bool:
    """A reviewer's variation may be longer than the rest of the game, and may be played out."""
    if first.is_marked or first.passes >= 2 or other.has_diagram or other.moves <= first.moves:
        return False
    is_counted = other.is_marked or other.passes >= 2
    if other.is_timed or (is_counted and not (result or "").endswith(("R", "T", "F"))):
        return True
    return bool(result) and first.moves <= _MOST_TAKEN_BACK and other.moves > _LONGEST_COMMENTARY
