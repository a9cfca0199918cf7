"""Counts a board whose dead stones are known. Nothing here is a guess at life."""

from collections.abc import Collection
from dataclasses import dataclass

from goeval._core import board as core
from goeval._core.reading import read_capture
from goeval._core.truth import YES
from goeval.go.board import Board, Colour, letter, opponent, vertices
from goeval.go.position import EMPTY, SIDES, Position, parts
from goeval.rules import Rules, Terms

_LARGEST_EYE = 5  # points; with more behind it, a string does not need a seki
_NODES = 300  # for each capture, however short the limit: the count must not depend on that
_SHORT = 2  # liberties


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
    filled = {core.point_of(board, point) for point in teire}
    in_seki = {core.point_of(board, stone) for stone in seki}
    neutral, eyes = set(filled), []
    for space in parts(p for p in position.points if position.colour[p] == EMPTY):
        border = {p + side for p in space for side in SIDES if position.colour[p + side] in (1, 2)}
        if len({position.colour[p] for p in border}) != 1:
            neutral |= space
            continue
        eyes.append((space, border))
        if len(space) <= _LARGEST_EYE and border & in_seki:
            in_seki |= {stone for p in border for stone in position.chain(p).stones}

    territory: dict[Colour, set[int]] = {"b": set(), "w": set()}
    for space, border in eyes:
        if rules.counts_seki or not border <= in_seki:
            territory[letter(position.colour[min(border)])] |= space - filled
    totals = {colour: len(points) for colour, points in territory.items()}
    for number, colour in enumerate(totals, 1):
        if rules.counts_territory:
            taken = [core.point_of(board, s) for s in dead if board[s] == opponent(colour)]
            totals[colour] += board.captures[colour] + len(territory[colour].intersection(taken))
        else:
            totals[colour] += position.colour.count(number)
    return Count(
        totals,
        {colour: vertices(board, sorted(points)) for colour, points in territory.items()},
        vertices(board, sorted(neutral)),
        frozenset(vertices(board, in_seki)),
        {c: _tax(position, c, own) for c, own in territory.items() if rules.has_group_tax},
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


def final_count(board: Board, dead: Collection[str], seki: Collection[str], rules: Rules) -> Count:
    """Territory rules deduct teire: the moves that filling the dame forces in a side's territory.

    Each side's opponent gets every dame that it can take.
    """
    counted = count(board, dead, seki, rules)
    if not rules.counts_territory:
        return counted
    exempt = {core.point_of(board, stone) for stone in (*dead, *counted.seki)}
    teire = set()
    for colour, territory in counted.territory.items():
        played = _answers(board.copy(), colour, counted.neutral, exempt)
        teire |= {point for point in played if point in territory and not board[point]}
    return count(board, dead, seki, rules, teire)


def _answers(board: Board, colour: Colour, dame: Collection[str], exempt: set[int]) -> list[str]:
    """The moves with which this colour keeps its living stones."""
    start, own = Position(board), core.colour_of(colour)
    lost = exempt | {chain.stones[0] for chain in start.chains() if _falls(board, chain.stones[0])}
    played, left = list[str](), [point for point in dame if not board[point]]
    while point := next((p for p in left if _fill(board, p, opponent(colour), exempt)), None):
        left.remove(point)
        for chain in Position(board).beside(core.point_of(board, point), own):
            stone = chain.stones[0]
            if lost.isdisjoint(chain.stones) and _falls(board, stone):
                defence = read_capture(board, stone, False, None, _NODES)
                if defence.code != 1 or not defence.move:
                    board.undo()  # its owner takes that dame first
                    break
                played += vertices(board, [defence.move])
                core.force(board, colour, played[-1])
    return played


def _falls(board: Board, stone: int) -> bool:
    is_short = len(core.string_at(board, stone)[1]) <= _SHORT
    return is_short and read_capture(board, stone, True, None, _NODES).wins is YES


def _fill(board: Board, point: str, colour: Colour, exempt: set[int]) -> bool:
    """Plays there, unless that captures, touches a seki, or can be captured."""
    p, taken = core.point_of(board, point), board.captures
    if not board.is_legal(colour, point):
        return False
    board.play(colour, point)
    if board.captures == taken and board[point] and not _falls(board, p):
        stones, _, contacts = core.string_at(board, p)
        if exempt.isdisjoint(stones + contacts):
            return True
    board.undo()
    return False
