"""Names a capture or an escape as a player would, and says where its ladder ends."""

from collections.abc import Sequence
from typing import Literal

from goeval._core import board as core
from goeval.go.board import Board, indices, opponent, vertices
from goeval.go.eye_shapes import eyes_of
from goeval.go.position import SIDES, Chain, Position

Capture = Literal[
    "atari", "ladder", "net", "snapback", "connect-and-die", "throw-in", "race", "chase"
]
Escape = Literal["safe", "snapback", "broken-ladder", "counter-capture", "connection", "escape"]
Kind = Literal[Capture, "ko", Escape]

_SHORTEST = 5  # moves of a ladder; anything less is a plain capture or a plain escape


class _Step:
    """One move, as it bears on the string that has a stone at `target`."""

    def __init__(
        self, before: Position, after: Position, move: int, target: int, owner: int
    ) -> None:
        gone = Chain(owner, [], [], [])
        was, now = (x.chain(target) if x.colour[target] == owner else gone for x in (before, after))
        self.before, self.target, self.move = before, was, move
        self.on_liberty = move in was.liberties
        # It fills a liberty of an attacking string that touches the target.
        short = (e for e in before.enemies(was) if len(e.liberties) <= max(len(was.liberties), 2))
        self.besieges = any(move in enemy.liberties for enemy in short)
        self.taken = sum(after.board.captures.values()) - sum(before.board.captures.values())
        self.joins = len(now.stones) > len(was.stones) + 1
        self.liberties = len(now.liberties)
        self.own_liberties = 0 if move == core.PASS_POINT else len(after.chain(move).liberties)

    @property
    def is_net(self) -> bool:
        """It covers a liberty from the outside. Within an eye space, that is a placement."""
        covers = any(self.move + side in self.target.liberties for side in SIDES)
        is_inside = any(self.move in eye.points for eye in eyes_of(self.before, (self.target,)))
        return covers and not (self.on_liberty or self.besieges or is_inside)


def _replay(board: Board, stone: str, attacking: bool, line: Sequence[str]) -> list[_Step]:
    start, target = Position(board), core.point_of(board, stone)
    owner, moves = start.colour[target], [core.point_of(board, move) for move in line]
    seen = start.along(3 - owner if attacking else owner, moves)
    return [_Step(seen[i], seen[i + 1], move, target, owner) for i, move in enumerate(moves)]


def name_capture(board: Board, stone: str, attacking: bool, line: Sequence[str]) -> Capture:
    steps = _replay(board, stone, attacking, line)
    attacks, defences = steps[not attacking :: 2], steps[attacking::2]
    if 2 <= len(steps) <= 5 and steps[-2].taken == 1 and steps[-1].liberties == 0:
        return "snapback"  # the defender took a stone, and was taken on the same point
    if len(attacks) <= 1 and not any(step.on_liberty and step.liberties for step in defences):
        return "atari"
    if all(step.liberties <= 1 for step in attacks):
        if any(step.joins for step in defences) and len(attacks) <= 4:
            return "connect-and-die"
        if all(step.own_liberties > 1 for step in attacks[:-1]):
            return "ladder"
    if attacks and attacks[0].own_liberties == 1 and not attacks[0].taken:
        return "throw-in"
    if attacks and attacks[0].is_net:
        return "net"
    return "race" if any(step.besieges and not step.on_liberty for step in defences) else "chase"


def name_escape(
    board: Board, stone: str, attacking: bool, line: Sequence[str], breaker: str | None
) -> Escape:
    steps = _replay(board, stone, attacking, line[:6])
    defences = steps[attacking::2]
    if not defences or (line[0] == "PASS" and len(board.string(stone).liberties) > 1):
        return "safe"
    if any(step.liberties == 0 for step in steps) or line[0] == "PASS":
        return "snapback"
    first = defences[0]
    if first.taken or (first.besieges and not first.on_liberty):
        return "counter-capture"
    if first.joins:
        return "connection"
    return "escape" if breaker is None else "broken-ladder"


def ladder_outcome(board: Board, stone: str, attacking: bool) -> tuple[str | None, str | None]:
    """(the point where it takes the string, None), (None, the breaker), or neither.

    The breaker is a defending stone near the end, without whose string the ladder would go on.
    """
    line, works = _follow(board, stone, attacking)
    if works or len(line) < _SHORTEST:
        return line[-1] if len(line) >= _SHORTEST else None, None
    target = board.string(stone)
    last = next(move for move in reversed(line) if move != "PASS")
    row, column = indices(board, last)
    near = [
        (abs(r - row) + abs(c - column), (r, c))
        for r in range(max(row - 3, 0), min(row + 4, board.size[1]))
        for c in range(max(column - 3, 0), min(column + 4, board.size[0]))
        if board[r, c] == target.colour
    ]
    for _, suspect in sorted(near):
        stones = board.string(suspect).stones
        if stone in stones:
            continue
        without = board.copy()
        without.setup(empty=stones)
        longer, works = _follow(without, stone, attacking)
        if len(longer) >= _SHORTEST and (works or len(longer) > len(line) + 2):
            return None, core.vertex_of(board, core.point_of(board, suspect))
    return None, None


def _follow(board: Board, stone: str, attacking: bool) -> tuple[tuple[str, ...], bool]:
    line = vertices(board, core.ladder_line(board, stone, attacking))
    defender = board.string(stone).colour
    colour = opponent(defender) if attacking else defender
    after = board.copy()
    for move in line:
        core.force(after, colour, move)
        colour = opponent(colour)
    return line, after[stone] is None
