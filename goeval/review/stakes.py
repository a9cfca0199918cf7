"""The stones that hang on a move, and the plainest thing that can be said of how they stand."""

from collections.abc import Collection, Iterable
from itertools import compress

import numpy as np

from goeval._core import board as core
from goeval.estimate.chances import LIKELY, SAFE, fate_of
from goeval.estimate.inputs import index_of
from goeval.go.board import Board, String, opponent, vertices
from goeval.go.eye_shapes import eyes_of
from goeval.go.ladders import ladder_outcome
from goeval.go.pictures import indices
from goeval.go.position import EDGE, Position, as_group, flood, stones_of
from goeval.review.comparing import COSTLY, TURNED, Comparison
from goeval.review.following import FEWEST_STONES, after, distance, distances, share, sign
from goeval.words.facts import Setting, Stake, Stones

NEAR = 3.0  # the distance within which a move bears on stones
TOUCHING = 1.5  # beside, or diagonal
_TOGETHER = 2.3  # a knight's move
_WEAKENED = 0.2  # a change of ownership
_LEAST_WEAKENING = 1.2  # of that, over all the stones
_LEAST_PART = 0.4  # of the cost, that must lie around the stones if they are to explain it
_FEW_LIBERTIES = 3
_RACING = 3  # stones on each side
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


def largest(board: Board, strings: Iterable[String]) -> Stones | None:
    string = max(strings, key=lambda string: len(string.stones), default=None)
    return named(board, [string]) if string else None


def stake_of(move: Comparison) -> Stake | None:
    board = move.board
    if move.better == move.played:
        return None
    if ladder := largest(board, (string for string in move.swings if _is_laddered(move, string))):
        return Stake(ladder, "ladder", "dead", "dead")
    if not (side := _main_side(move)):
        return None
    side = _in_atari(move, side) or _one_group(move, side)
    stones = named(board, side)
    chances = [share(board, o.owners, stones.colour, stones.points) for o in (move.kept, move.lost)]
    kept, lost = map(fate_of, chances)
    is_slight = len(stones.points) < FEWEST_STONES or move.points < COSTLY or min(chances) >= SAFE
    if (is_slight and "dead" not in (kept, lost)) or kept == lost != "alive":
        return None
    others = [_one_group(move, s) for s in sides(move, TURNED) if s[0].colour != stones.colour]
    rival = next((named(board, s) for s in others if _gap(board, s, side) == 1), None)
    friend, eyes = _friend(move, stones) if kept != lost else None, _eyes(board, stones)
    is_level = rival is not None and rival.liberties == stones.liberties is not None
    is_plain = rival is not None and is_level and not (eyes or _eyes(board, rival))
    stake = Stake(stones, "weak", kept, lost, rival, friend, _ko(move, stones), eyes, is_plain)
    stake = stake._replace(setting=_setting(move, stake), dependants=_dependants(move, side))
    if stake.setting in ("settled", "self-atari"):
        return stake
    # Stones explain a move that is played by them, or one that leaves time to stop their loss.
    better, reply, *later = (
        distance(board, point, scene(stake)) <= NEAR
        for point in (move.better, move.reply, *move.kept.line[1::2][:2])
    )
    return stake if better or (stones.colour == move.colour and reply and any(later)) else None


def _one_group(move: Comparison, side: Side) -> Side:
    """The weightiest strings that share liberties, since near ones may have a wall between them."""
    found: list[Side] = []
    for string in side:
        near = [g for g in found if any({*s.liberties} & {*string.liberties} for s in g)]
        found = [g for g in found if g not in near] + [[string, *(s for g in near for s in g)]]
    return max(found, key=lambda group: _weight(move, group), default=[])


def scene(stake: Stake) -> tuple[str, ...]:
    return stake.stones.points + (stake.rival.points if stake.rival else ())


def _dependants(move: Comparison, side: Side) -> Stones | None:
    """What makes a few stones worth more than their number, as cutting stones are."""
    least = max(len(_points(side)), FEWEST_STONES)
    for other in sides(move, _WEAKENED):
        # Enemies gain a little from any attack, so they count only if their fate turns.
        swing = _WEAKENED if other[0].colour == side[0].colour else TURNED
        rest = _one_group(move, [s for s in other if s not in side and move.swings[s] >= swing])
        if len(_points(rest)) >= least and _gap(move.board, rest, side) <= _TOGETHER:
            return named(move.board, rest)
    return None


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


def _setting(move: Comparison, stake: Stake) -> Setting:
    """The plainest that is true."""
    board, (colour, points, liberties) = move.board, stake.stones
    is_own, rival = colour == move.colour, stake.rival
    if "dead" not in (stake.kept, stake.lost):
        return "cut" if stake.friend else "weak"
    waiting = share(board, move.before.passed.ownership.ravel(), colour, points)
    played, better = (distance(board, point, points) for point in (move.played, move.better))
    is_shut_in = len(points) >= FEWEST_STONES and _is_shut_in(board, stake.stones)
    fewer, more = sorted([len(points), len(rival.points) if rival else 0])
    settings: dict[Setting, object] = {
        "atari": liberties == 1,
        "self-atari": is_own and liberties and _liberties(move.lost.at.board, points[0]) == 1,
        "settled": played <= NEAR < better and (waiting if is_own else 1 - waiting) >= LIKELY,
        "ko": stake.ko,
        "race": rival and rival.liberties != 1 and _RACING <= fewer >= more / 4,
        "cut": stake.friend,
        "liberties": liberties and liberties <= _FEW_LIBERTIES - is_shut_in,
        "shut in": is_shut_in,
    }
    return next((setting for setting, holds in settings.items() if holds), "weak")


def _is_laddered(move: Comparison, string: String) -> bool:
    """Did the move run with it, and is it still caught?"""
    later, stone = move.lost.at.board, string.stones[0]
    if (string.colour, string.liberties) != (move.colour, (move.played,)):
        return False
    is_lost = share(later, move.lost.owners, move.colour, string.stones) <= 1 - LIKELY
    return is_lost and _liberties(later, stone) == 2 and bool(ladder_outcome(later, stone, True)[0])


def _friend(move: Comparison, stones: Stones) -> Stones | None:
    """Safe stones that they join in one line, with the first move of the other line in between."""
    board, colour, is_own = move.board, stones.colour, stones.colour == move.colour
    cut, link = (move.reply, move.better) if is_own else (move.better, move.reply)
    if distance(board, cut, stones.points) > _TOGETHER or distance(board, cut, [link]) > NEAR:
        return None
    living = sign(colour) * (move.kept if is_own else move.lost).owners
    owned = set(compress(Position(board).points, living > _WEAKENED))
    start = [core.point_of(board, point) for point in stones.points]
    reach = vertices(board, flood(start, owned.__contains__, living.size))

    def is_friend(friend: tuple[str, ...]) -> bool:
        safety = min(share(board, o.owners, colour, friend) for o in (move.kept, move.lost))
        is_near = friend[0] in reach and distance(board, cut, friend) <= _TOGETHER
        return is_near and safety >= SAFE and is_between(board, cut, stones.points, friend)

    return largest(board, (s for s in move.swings if s.colour == colour and is_friend(s.stones)))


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
    boards = [move.board, move.kept.at.board, move.lost.at.board]
    boards += [after(each.at.board, each.line[0]) for each in (move.kept, move.lost)]
    near = (b.ko for b in boards if b.ko and distance(b, b.ko, stones.points) <= _TOGETHER)
    return next(near, None)


def _is_shut_in(board: Board, stones: Stones) -> bool:
    colour, barriers = Position(board).colour, (core.colour_of(opponent(stones.colour)), EDGE)
    start = [core.point_of(board, point) for point in stones.points]
    return bool(flood(start, lambda p: colour[p] not in barriers, len(start) + _SHUT_IN))


def _liberties(board: Board, stone: str) -> int:
    return len(board.string(stone).liberties) if board[stone] else 0


def _points(side: Side) -> list[str]:
    return [point for string in side for point in string.stones]


def _weight(move: Comparison, side: Side) -> float:
    return sum(move.swings[string] * len(string.stones) for string in side)


def _gap(board: Board, one: Side, other: Side) -> float:
    return float(distances(board, _points(one))[[index_of(board, p) for p in _points(other)]].min())
