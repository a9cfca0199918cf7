"""The stones that hang on a move, and the plainest thing that can be said of how they stand."""

from collections.abc import Collection, Iterable, Iterator

import numpy as np

from goeval._core import board as core
from goeval.estimate.chances import LIKELY, SAFE, Fate, fate_of
from goeval.estimate.inputs import index_of
from goeval.go.board import Board, String, opponent
from goeval.go.eye_shapes import eyes_of
from goeval.go.ladders import ladder_outcome
from goeval.go.pictures import indices
from goeval.go.position import EDGE, Position, as_group, flood, stones_of
from goeval.review.comparing import TURNED, Comparison
from goeval.review.following import FEWEST_STONES, after, distance, distances, share
from goeval.words.facts import Setting, Stake, Stones

NEAR = 3.0  # the distance within which a move bears on stones
TOUCHING = 1.5  # beside, or diagonal
_TOGETHER = 2.3  # a knight's move
_WEAKENED = 0.2  # a change of ownership
_LEAST_WEAKENING = 1.2  # of that, over all the stones
_LEAST_PART = 0.4  # of the cost, that must lie around the stones if they are to explain it
_FEW_LIBERTIES = 3
_SHUT_IN = 25  # empty points
_WHOLE = 0.7  # of a group's stones: fewer are only its tail

Side = list[String]  # of one colour


def named(board: Board, strings: Iterable[String]) -> Stones:
    """The oldest stone comes first, so that a group keeps its name as it grows."""
    strings, ages = list(strings), {point: age for age, (_, point) in enumerate(board.moves)}
    points = [point for string in strings for point in string.stones]
    points.sort(key=lambda point: (ages.get(point, -1), index_of(board, point)))
    liberties = None if strings[1:] else len(strings[0].liberties)
    return Stones(strings[0].colour, tuple(points), liberties)


def stake_of(move: Comparison) -> Stake | None:
    board = move.board
    if ladder := _lost_ladder(move):
        return Stake(named(board, [ladder]), "ladder", "dead", "dead")
    if not (side := _main_side(move)):
        return None
    whole = len(_points(side))
    side = _in_atari(move, side) or side
    stones, others = named(board, side), sides(move, TURNED)
    kept, lost = (
        fate_of(share(board, outlook.owners, stones.colour, stones.points))
        for outlook in (move.kept, move.lost)
    )
    rivals = (s for s in others if s[0].colour != stones.colour and _gap(board, s, side) == 1)
    rival = next((named(board, strings) for strings in rivals), None)
    friend, ko = _friend(move, stones) if kept != lost else None, _ko(move, stones)
    setting = _setting(move, side, (kept, lost), rival)
    if setting not in ("atari", "self-atari", "settled"):
        setting = "ko" if ko else "cut" if friend and setting != "race" else setting
    eyes = _eyes(board, stones)
    is_plain = rival is not None and not (eyes or _eyes(board, rival))
    return Stake(
        stones, setting, kept, lost, rival, friend, ko, eyes, is_plain, whole - len(stones.points)
    )


def _in_atari(move: Comparison, side: Side) -> Side:
    """The string that the attacker's first move captures, since that is plainer than any fight."""
    key = move.reply if side[0].colour == move.colour else move.better
    taken = [s for s in side if s.liberties == (key,) and move.swings[s] >= 2 * TURNED]
    return sorted(taken, key=lambda string: -len(string.stones))[:1]


def _eyes(board: Board, stones: Stones) -> int | None:
    position = Position(board)
    chains = (position.chain(core.point_of(board, point)) for point in stones.points)
    group = as_group(each for chain in chains for each in position.group(chain))
    is_whole = FEWEST_STONES <= len(stones.points) >= _WHOLE * len(stones_of(group))
    return sum(not eye.is_false for eye in eyes_of(position, group)) if is_whole else None


def sides(move: Comparison, least: float) -> list[Side]:
    """The strings whose ownership swings so much, in groups. The weightiest is first."""
    found: list[Side] = []
    for string in (string for string, swing in move.swings.items() if swing >= least):
        same = [s for s in found if s[0].colour == string.colour]
        near = [s for s in same if _gap(move.board, s, [string]) <= _TOGETHER]
        found = [s for s in found if s not in near] + [[string, *(x for s in near for x in s)]]
    return sorted(found, key=lambda side: -_weight(move, side))


def _main_side(move: Comparison) -> Side | None:
    """Stones that turn, unless a larger group that is only weakened matters more."""
    keys = [move.played, move.better, move.reply]

    def matters(side: Side) -> bool:
        away = distances(move.board, _points(side))
        is_near = any(away[index_of(move.board, key)] <= NEAR for key in keys if key != "PASS")
        is_cause = move.swing[away <= NEAR].sum() >= _LEAST_PART * move.points
        return is_cause and (is_near or _weight(move, side) >= FEWEST_STONES)

    turned, weakened = (next(filter(matters, sides(move, s)), []) for s in (TURNED, _WEAKENED))
    if turned and 2 * _weight(move, turned) >= _weight(move, weakened):
        return turned
    return weakened if _weight(move, weakened) >= _LEAST_WEAKENING else None


def _setting(
    move: Comparison, side: Side, fates: tuple[Fate, Fate], rival: Stones | None
) -> Setting:
    board, points, colour = move.board, _points(side), side[0].colour
    largest = max(side, key=lambda string: len(string.stones))
    is_one, is_own = len(side) == 1, colour == move.colour
    if "dead" not in fates:
        return "weak"
    if is_one and len(largest.liberties) == 1:
        return "atari"
    if is_own and is_one and _liberties(move.lost.at.board, points[0]) == 1:
        return "self-atari"
    waiting = share(board, move.before.passed.ownership.ravel(), colour, points)
    is_meddling = (
        distance(board, move.played, points) <= NEAR < distance(board, move.better, points)
    )
    if is_meddling and (waiting if is_own else 1 - waiting) >= LIKELY:
        return "settled"
    if rival and len(rival.points) >= FEWEST_STONES - 1 and rival.liberties != 1:
        return "race"
    is_shut_in = len(points) >= FEWEST_STONES and _is_shut_in(board, side)
    if is_one and len(largest.liberties) <= _FEW_LIBERTIES - is_shut_in:
        return "liberties"
    return "shut in" if is_shut_in else "weak"


def _lost_ladder(move: Comparison) -> String | None:
    """The string that the move ran with, if it is still caught."""
    board, later = move.board, move.lost.at.board
    for string in move.swings:
        if string.colour == move.colour and string.liberties == (move.played,):
            stone = string.stones[0]
            is_lost = share(board, move.lost.owners, move.colour, string.stones) < LIKELY
            if is_lost and _liberties(later, stone) == 2 and ladder_outcome(later, stone, True)[0]:
                return string
    return None


def _friend(move: Comparison, stones: Stones) -> Stones | None:
    """Safe stones that they join in one line, with the first move of the other line in between."""
    board, colour = move.board, stones.colour
    is_own = colour == move.colour
    cut, link = (move.reply, move.better) if is_own else (move.better, move.reply)
    if distance(board, cut, stones.points) > _TOGETHER or distance(board, cut, [link]) > NEAR:
        return None
    living, joined = (move.kept if is_own else move.lost).owners, Position(board)
    owned = {
        p
        for p, owner in zip(joined.points, living.tolist(), strict=True)
        if (owner > 0) == (colour == "b") and abs(owner) > _WEAKENED
    }
    start = [core.point_of(board, point) for point in stones.points]
    reach = set(flood(start, owned.__contains__, len(joined.colour)))
    friends = [
        string
        for string in move.swings
        if string.colour == colour
        and distance(board, cut, string.stones) <= _TOGETHER
        and core.point_of(board, string.stones[0]) in reach
        and is_between(board, cut, stones.points, string.stones)
        and all(
            share(board, o.owners, colour, string.stones) >= SAFE for o in (move.kept, move.lost)
        )
    ]
    friend = max(friends, key=lambda string: len(string.stones), default=None)
    return named(board, [friend]) if friend else None


def is_between(board: Board, point: str, one: Collection[str], other: Collection[str]) -> bool:
    """Do the nearest of each lie at a right angle or more, as seen from this point?"""
    here = np.array(indices(board, point))
    first, second = (
        min((indices(board, p) - here for p in side), key=lambda step: float(step @ step))
        for side in (one, other)
    )
    return bool(first @ second <= 0)


def _ko(move: Comparison, stones: Stones) -> str | None:
    """The point of a ko beside them, which has just been taken or which either line takes."""

    def kos() -> Iterator[str | None]:
        yield move.board.ko
        for outlook in move.kept, move.lost:
            yield outlook.at.board.ko
            yield after(outlook.at.board, outlook.line[0]).ko

    near = (ko for ko in kos() if ko and distance(move.board, ko, stones.points) <= _TOGETHER)
    return next(near, None)


def _is_shut_in(board: Board, side: Side) -> bool:
    colour, barriers = Position(board).colour, (core.colour_of(opponent(side[0].colour)), EDGE)
    start = [core.point_of(board, point) for point in _points(side)]
    return bool(flood(start, lambda p: colour[p] not in barriers, len(start) + _SHUT_IN))


def _liberties(board: Board, stone: str) -> int:
    return len(board.string(stone).liberties) if board[stone] else 0


def _points(side: Side) -> list[str]:
    return [point for string in side for point in string.stones]


def _weight(move: Comparison, side: Side) -> float:
    return sum(move.swings[string] * len(string.stones) for string in side)


def _gap(board: Board, one: Side, other: Side) -> float:
    return float(distances(board, _points(one))[[index_of(board, p) for p in _points(other)]].min())
