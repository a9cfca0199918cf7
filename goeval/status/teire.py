"""Teire: the moves that a player must make in their own territory as the dame are filled."""

from collections.abc import Collection, Set

from goeval._core import board as core
from goeval._core.reading import read_capture
from goeval._core.truth import YES
from goeval.go.board import Board, Colour, opponent, vertices
from goeval.go.counting import Count, count
from goeval.go.position import Position
from goeval.rules import Rules

_NODES = 300  # for each capture, however short the limit: the count must not depend on that
_SHORT = 2  # liberties


def final_count(board: Board, dead: Collection[str], seki: Collection[str], rules: Rules) -> Count:
    """Territory rules deduct teire. Each side's opponent gets every dame that it can take."""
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
    while point := next((p for p in left if fill(board, p, opponent(colour), exempt)), None):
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


def fill(board: Board, point: str, colour: Colour, exempt: Set[int] = frozenset()) -> bool:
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
