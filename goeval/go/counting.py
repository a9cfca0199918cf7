"""Counts a board whose dead stones are known. Nothing here is a guess at life."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from goeval._core import board as core
from goeval.go.board import Board, Colour, opponent, vertices
from goeval.go.position import EMPTY, SIDES, Position, parts
from goeval.rules import Rules, Terms

_LARGEST_EYE = 5  # points; with more behind it, a string does not need a seki


@dataclass(frozen=True, slots=True)
class Count:
    points: dict[Colour, int]  # before komi
    territory: dict[Colour, tuple[str, ...]]  # with the points under dead stones
    neutral: tuple[str, ...]  # the points of regions that touch both colours, or neither
    seki: frozenset[str]
    tax: dict[Colour, int]  # not yet taken from `points`

    @property
    def margin(self) -> int:
        return self.points["b"] - self.points["w"]


def count(
    board: Board,
    dead: Collection[str],
    seki: Collection[str],
    rules: Rules,
    teire: Collection[str] = (),
) -> Count:
    """`teire` are points that their owner will have to fill, which are then neutral."""
    cleared = board.copy()
    cleared.setup(empty=dead)
    position = Position(cleared)
    regions = [(points, _border(position, points)) for points in empty_regions(position)]
    neutral = sorted(
        p for points, border in regions if not _owner(position, border) for p in points
    )
    eyes = [(points, border) for points, border in regions if _owner(position, border)]
    in_seki = {core.point_of(board, stone) for stone in seki}
    for points, border in eyes:
        if len(points) <= _LARGEST_EYE and border & in_seki:
            in_seki |= {stone for p in border for stone in position.chain(p).stones}

    territory: dict[Colour, list[int]] = {"b": [], "w": []}
    for points, border in eyes:
        if (owner := _owner(position, border)) and (rules.counts_seki or not border <= in_seki):
            territory[owner] += points
    filled = {core.point_of(board, point) for point in teire}
    territory = {colour: [p for p in own if p not in filled] for colour, own in territory.items()}
    totals = {colour: len(points) for colour, points in territory.items()}
    for number, colour in enumerate(totals, 1):
        if rules.counts_territory:
            taken = [s for s in dead if board[s] == opponent(colour)]
            counted = set(territory[colour])
            totals[colour] += board.captures[colour]
            totals[colour] += sum(core.point_of(board, stone) in counted for stone in taken)
        else:
            totals[colour] += position.colour.count(number)
    return Count(
        totals,
        {colour: vertices(board, sorted(points)) for colour, points in territory.items()},
        vertices(board, sorted({*neutral, *filled})),
        frozenset(vertices(board, in_seki)),
        {c: _tax(position, c, set(own)) for c, own in territory.items() if rules.has_group_tax},
    )


def lead_of(
    board: Board, margin: float, tax: dict[Colour, int], terms: Terms
) -> tuple[float, dict[Colour, dict[str, float]]]:
    """Black's lead, and what each side gains or pays besides the komi and the compensation."""
    extras: dict[Colour, dict[str, float]] = {"b": {}, "w": {}}
    extras |= {colour: {"group tax": -points} for colour, points in tax.items()}
    if terms.rules.has_button:
        passes = (colour for colour, move in board.moves if move == "PASS")
        extras[next(passes, board.to_play)]["button"] = 0.5
    lead = margin - terms.whole_komi + sum(extras["b"].values()) - sum(extras["w"].values())
    if not lead and terms.rules.black_wins_ties:
        lead = extras["b"]["tie"] = 0.5
    return lead, extras


def _tax(position: Position, colour: Colour, territory: set[int]) -> int:
    """Two points of each group: the stones that are joined, directly or by their territory."""
    stones = {p for p in position.points if position.colour[p] == core.colour_of(colour)}
    return sum(min(2, len(group & territory)) for group in parts(territory | stones))


def empty_regions(position: Position) -> Iterator[set[int]]:
    return parts(p for p in position.points if position.colour[p] == EMPTY)


def _border(position: Position, points: set[int]) -> set[int]:
    return {p + side for p in points for side in SIDES if position.colour[p + side] in (1, 2)}


def _owner(position: Position, border: set[int]) -> Colour | None:
    colours = {position.colour[p] for p in border}
    return "b" if colours == {1} else "w" if colours == {2} else None
