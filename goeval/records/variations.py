"""The lines through a game tree, and which of them is the game."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from goeval.records.header import Properties, simple_text
from goeval.records.results import standard_result

_MOST_TAKEN_BACK = 2  # moves
_LONGEST_COMMENTARY = 40  # moves of a variation that was never played


class _Rest(NamedTuple):
    """The game from some branch to its end."""

    lines: int  # all that go through the branch
    line: int  # which of them, from 1
    moves: int
    is_counted: bool  # it ends with two passes, or with territory marked
    is_timed: bool  # it ends with a clock's reading, which only a move that was played has
    is_played: bool  # it sets up no diagram
    passes: int  # at its end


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
    branches = [tree]
    for branch in branches:
        branches += branch.children
    rests: dict[int, _Rest] = {}  # by the id of a branch
    for branch in reversed(branches):
        best, lines = _Rest(0, 1, 0, False, False, True, 0), 0
        for rest in (rests.pop(id(child)) for child in branch.children):
            if not lines or _goes_on(rest, best, result):
                best = rest._replace(line=lines + rest.line)
            lines += rest.lines
        rests[id(branch)] = _before(branch.sequence, best._replace(lines=lines or 1))
    return rests[id(tree)].line


def _before(nodes: list[Properties], rest: _Rest) -> _Rest:
    lines, line, moves, is_counted, is_timed, is_played, passes = rest
    for node in reversed(nodes):
        if any(entry.endswith(b" move") for entry in node.get("GV", ())):  # goeval added it
            moves, is_counted, is_timed, is_played, passes = 0, False, False, True, 0
            continue
        is_played &= node.keys().isdisjoint(("AB", "AW", "AE"))
        is_counted |= not moves and ("TB" in node or "TW" in node)
        if move := node.get("B") or node.get("W"):
            is_timed |= not moves and ("BL" in node or "WL" in node)
            passes += moves == passes and move[0] in (b"", b"tt")
            moves += 1
    return _Rest(lines, line, moves, is_counted or passes >= 2, is_timed, is_played, passes)


def _goes_on(other: _Rest, first: _Rest, result: str | None) -> bool:
    """A reviewer's variation may be longer than the rest of the game, and may be played out."""
    if first.is_counted or not other.is_played or other.moves <= first.moves:
        return False
    if other.is_timed or (other.is_counted and not (result or "").endswith(("R", "T", "F"))):
        return True
    return bool(result) and first.moves <= _MOST_TAKEN_BACK and other.moves > _LONGEST_COMMENTARY
