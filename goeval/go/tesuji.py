"""Names a capture or an escape as a player would, from its main line."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from goeval._core import board as core
from goeval.go.board import Board, opponent
from goeval.go.position import SIDES

Kind = Literal[
    "atari",
    "ladder",
    "net",
    "snapback",
    "connect-and-die",
    "throw-in",
    "race",
    "chase",
    "ko",
    "safe",
    "broken-ladder",
    "counter-capture",
    "connection",
    "escape",
]


class _Step(NamedTuple):
    """One move, as it bears on the target."""

    attacks: bool
    on_liberty: bool
    covers: bool  # it is no liberty of the target, but next to one
    taken: int  # stones
    joined: int  # stones that the target gained, besides the move itself
    liberties: int  # of the target afterwards; 0 if it is off the board
    own_liberties: int  # of the stone played
    besieges: bool  # it fills a liberty of an attacking string that touches the target


def name_capture(board: Board, stone: str, attacking: bool, line: Sequence[str]) -> Kind:
    steps = _replay(board, stone, attacking, line)
    attacks = [step for step in steps if step.attacks]
    defences = [step for step in steps if not step.attacks]
    if 2 <= len(steps) <= 5 and steps[-2].taken == 1 and steps[-1].liberties == 0:
        return "snapback"  # the defender took a stone, and was taken on the same point
    if len(attacks) <= 1 and not any(step.on_liberty and step.liberties for step in defences):
        return "atari"
    if all(step.liberties <= 1 for step in attacks):
        if any(step.joined for step in defences) and len(attacks) <= 4:
            return "connect-and-die"
        if all(step.own_liberties > 1 for step in attacks[:-1]):
            return "ladder"
    if attacks and attacks[0].own_liberties == 1 and not attacks[0].taken:
        return "throw-in"
    if attacks and attacks[0].covers and not attacks[0].besieges:
        return "net"
    return "race" if any(step.besieges and not step.on_liberty for step in defences) else "chase"


def name_escape(
    board: Board, stone: str, attacking: bool, line: Sequence[str], breaker: str | None
) -> Kind:
    steps = _replay(board, stone, attacking, line[:6])
    defences = [step for step in steps if not step.attacks]
    if not defences or (line[0] == "PASS" and len(board.string(stone).liberties) > 1):
        return "safe"
    if any(step.liberties == 0 for step in steps) or line[0] == "PASS":
        return "snapback"
    first = defences[0]
    if first.taken or (first.besieges and not first.on_liberty):
        return "counter-capture"
    if first.joined:
        return "connection"
    return "escape" if breaker is None else "broken-ladder"


def _replay(board: Board, stone: str, attacking: bool, line: Sequence[str]) -> list[_Step]:
    board = board.copy()
    defender = board.string(stone).colour
    target = core.point_of(board, stone)

    def state() -> tuple[list[int], list[int], list[int]]:
        return core.string_at(board, target) if board[stone] == defender else ([], [], [])

    steps = []
    stones, liberties, enemies = state()
    for move in line:
        colour = opponent(defender) if attacking else defender
        point, prisoners, size = core.point_of(board, move), board.captures[colour], len(stones)
        on_liberty = point in liberties
        covers = not on_liberty and any(point + side in liberties for side in SIDES)
        around = (core.string_at(board, enemy)[1] for enemy in enemies)
        besieges = any(point in short and len(short) <= max(len(liberties), 2) for short in around)
        core.force(board, colour, move)
        stones, liberties, enemies = state()
        steps.append(
            _Step(
                attacks=attacking,
                on_liberty=on_liberty,
                covers=covers,
                taken=board.captures[colour] - prisoners,
                joined=max(len(stones) - size - 1, 0),
                liberties=len(liberties),
                own_liberties=0 if move == "PASS" else len(core.string_at(board, point)[1]),
                besieges=besieges,
            )
        )
        attacking = not attacking
    return steps
