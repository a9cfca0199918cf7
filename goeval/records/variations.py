"""The lines through a game tree, and which of them is the game."""

from dataclasses import dataclass
from typing import Any

from goeval._core.board import PASS_POINT
from goeval.go.board import Board
from goeval.records.header import Header, Properties
from goeval.records.line import is_try, opening_of, standard_nodes
from goeval.records.messages import Warnings
from goeval.records.points import Size, move_points
from goeval.records.results import standard_result

_MOST_TAKEN_BACK = 2  # moves
_LONGEST_COMMENTARY = 40  # moves of a variation that was never played


@dataclass(slots=True)
class _Rest:
    """The game from some branch to its end."""

    line: int
    moves: int = 0
    passes: int = 0  # at its end
    is_marked: bool = False  # it ends with territory marked
    is_timed: bool = False  # it ends with a clock's reading, which only a real move has
    has_diagram: bool = False


def branches(tree: Any) -> list[Any]:
    """Of an sgfmill game tree, in file order. Each gets the number of its first `line`, from 1."""
    found, waiting, line = [], [tree], 1
    while waiting:
        found.append(branch := waiting.pop())
        branch.line = line
        line += not branch.children
        waiting += reversed(branch.children)
    return found


def path_to(tree: Any, line: int) -> list[Any]:
    """The branches of that line, once `branches` has numbered them."""
    path = [tree]
    while path[-1].children:
        path.append([child for child in path[-1].children if child.line <= line][-1])
    return path


def game_line(tree: Any) -> int:
    """The main line, unless that stops at moves that were taken back while the game went on."""
    if not tree.children or any("AW" in node for node in tree.sequence):
        return 1
    header = Header(opening_of(tree.sequence), Warnings())
    result, size = standard_result(header.result or ""), Board(*header.size).size
    found: dict[Any, _Rest] = {}
    for branch in reversed(branches(tree)):
        best, *others = [*map(found.pop, branch.children)] or [_Rest(branch.line)]
        for other in others:
            best = other if _goes_on(other, best, result) else best
        for node in reversed([one for raw in branch.sequence for one in standard_nodes(raw, size)]):
            best = _before(node, best, size)
        found[branch] = best
    return found[tree].line


def _before(node: Properties, rest: _Rest, size: Size) -> _Rest:
    if is_try(node):
        return _Rest(rest.line)
    rest.has_diagram |= not node.keys().isdisjoint(("AB", "AW", "AE"))
    rest.is_marked |= not rest.moves and ("TB" in node or "TW" in node)
    if move := node.get("B") or node.get("W"):
        rest.is_timed |= not rest.moves and ("BL" in node or "WL" in node)
        rest.passes += rest.moves == rest.passes and move_points(size).get(move[0]) == PASS_POINT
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
