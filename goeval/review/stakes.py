"""The stones that hang on a move, and the plainest thing that can be said of how they stand."""

import math
from collections.abc import Collection, Iterable, Iterator
from itertools import compress

import numpy as np

from goeval._core import board as core
from goeval.estimate.chances import LIKELY, SAFE, SURE, fate_of
from goeval.estimate.inputs import index_of
from goeval.go.board import Board, String, opponent, vertices
from goeval.go.eye_shapes import eyes_of
from goeval.go.ladders import ladder_outcome
from goeval.go.names import name_move
from goeval.go.pictures import indices
from goeval.go.position import EDGE, EMPTY, SIDES, Position, as_group, flood, stones_of
from goeval.review.comparing import NEAR, TURNED, Comparison
from goeval.review.following import FEWEST_STONES, after, distance, distances, share, sign
from goeval.words.facts import Setting, Stake, Stones

TOUCHING = 1.5  # beside, or diagonal
_STEPS, _MOST_STEPS = 3, 6
_TOGETHER = 2.3  # a knight's move
_WEAKENED = 0.1  # a change of ownership
_LEAST_PART = 0.4  # of the cost, that must lie around the stones if they are to explain it
_FEW_LIBERTIES = 3
_RACING = 3  # stones on each side
_RACE_LIBERTIES = 8
_SHUT_IN = 25  # empty points
_LEAST_BASE = 1.5  # points of eye space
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
    if move.better == move.played or is_ko_threat(move):
        return None
    if ladder := largest(board, (string for string in move.swings if _is_laddered(move, string))):
        return Stake(ladder, "ladder", "dead", "dead")
    every = [*_sides(move, _WEAKENED)]
    if not (side := max(every, key=lambda side: _relevance(move, side), default=None)):
        return None
    parted = [] if _in_atari(move, side) else _parted(move, side)
    stones = named(board, _in_atari(move, side) or parted[:1] or side)
    chances = [share(board, o.owners, stones.colour, stones.points) for o in (move.kept, move.lost)]
    kept, lost = map(fate_of, chances)
    is_weak = len(_points(side)) >= _RACING and min(chances) < SURE
    if (
        not _relevance(move, side)
        or kept == lost != "alive"
        or not (is_weak or "dead" in (kept, lost))
    ):
        return None
    # Enemies gain a little from any attack, so they count only if their fate turns.
    least = {stones.colour: 3 * _WEAKENED, opponent(stones.colour): 1.5 * TURNED}
    others = [s for s in every if _swing(move, s) >= least[s[0].colour] and side[0] not in s]
    enemies = (s for s in others if s[0].colour != stones.colour and _gap(board, s, side) == 1)
    rival = next((named(board, s) for s in enemies), None)
    friend, eyes = largest(board, parted[1:]) or _friend(move, stones), _eyes(board, stones)
    is_level = rival is not None and rival.liberties == stones.liberties is not None
    is_plain = rival is not None and is_level and not (eyes or _eyes(board, rival))
    stake = Stake(stones, "weak", kept, lost, rival, friend, _ko(move, stones), eyes, is_plain)
    # What makes a few stones worth more than their number, as cutting stones are.
    larger = (s for s in others if len(_points(s)) >= max(len(stones.points) + 1, FEWEST_STONES))
    dependants = next((named(board, s) for s in larger if _gap(board, s, side) <= _TOGETHER), None)
    return stake._replace(setting=_setting(move, stake), dependants=dependants)


def turned_near(move: Comparison, stake: Stake) -> Iterator[Stones]:
    """All the groups whose fate turns in that fight."""
    board, own = move.board, [*{move.board.string(point) for point in scene(stake)}]
    near = (side for side in _sides(move, TURNED) if _gap(board, side, own) <= 2 * NEAR)
    return (named(board, side) for side in near)


def is_ko_threat(move: Comparison) -> bool:
    """Is the better move answered, after which the mover takes back a ko?"""
    answer, *later = move.kept.line
    return later[:1] == [move.board.ko] != [answer]


def _sides(move: Comparison, least: float) -> Iterator[Side]:
    """Groups whose ownership swings so much: strings that share liberties, and swing alike."""
    swings = move.swings
    left = sorted((s for s in swings if swings[s] >= least), key=lambda s: -_weight(move, [s]))
    while left:
        side = [first := left.pop(0)]
        alike = [s for s in left if 0.5 <= swings[s] / swings[first] <= 2]
        for string in side:
            near = (s for s in alike if not {*s.liberties}.isdisjoint(string.liberties))
            side += [s for s in near if s.colour == first.colour and s not in side]
        left = [string for string in left if string not in side]
        yield side


def bears_on(move: Comparison, point: str, stones: Collection[str]) -> bool:
    """Is it a few steps from them, with no wall between? A group that dies may do so running."""
    board, position = move.board, Position(move.board)
    swing = move.swing[[index_of(board, stone) for stone in stones]].mean()
    reached = {core.point_of(board, stone) for stone in stones}
    colours = {EMPTY, *(position.colour[p] for p in reached)}

    def is_open(p: int) -> bool:
        colour = position.colour[p]
        return colour in colours or (
            colour != EDGE and len(position.chain(p).liberties) <= _FEW_LIBERTIES
        )

    is_large = swing >= 2 * TURNED and len(stones) >= FEWEST_STONES
    for _ in range(_MOST_STEPS if is_large else _STEPS):
        reached |= {p + side for p in reached for side in SIDES if is_open(p + side)}
    return core.point_of(board, point) in reached


def _relevance(move: Comparison, side: Side) -> float:
    """Stones explain a move if much of its cost lies around them, the more so the nearer it is."""
    board, stones = move.board, _points(side)
    if move.swing[distances(board, stones) <= NEAR].sum() < _LEAST_PART * move.points:
        return 0.0
    is_turned, own_moves = _swing(move, side) >= 2 * TURNED, (move.played, move.reply)
    is_self_inflicted = is_turned and all(bears_on(move, point, stones) for point in own_moves)
    if not (is_self_inflicted or bears_on(move, move.better, stones)):
        return 0.0
    gap = min(distance(board, key, stones) for key in (move.better, move.reply))
    is_loose = len(stones) < _RACING and all(len(s.liberties) > _FEW_LIBERTIES for s in side)
    if is_loose and not is_turned:
        return 0.0
    plainness = 4 if _in_atari(move, side) else 1 / 4 if is_loose else 1
    return plainness * _weight(move, side) * math.sqrt(_swing(move, side)) / max(gap, TOUCHING) ** 2


def scene(stake: Stake) -> tuple[str, ...]:
    return stake.stones.points + (stake.rival.points if stake.rival else ())


def _in_atari(move: Comparison, side: Side) -> Side:
    """The string that either line starts by capturing or saving: that is plainer than any fight."""
    taken = [s for s in side if s.liberties in ((move.better,), (move.reply,))]
    return sorted(taken, key=lambda string: -len(string.stones))[:1]


def _parted(move: Comparison, side: Side) -> Side:
    """The strings between which the attacker's first move cuts, the weightiest first."""
    is_own = side[0].colour == move.colour
    board, cut = (move.lost.at.board, move.reply) if is_own else (move.board, move.better)
    beside = [s for s in move.swings if s.colour == side[0].colour and cut in s.liberties]
    beside.sort(key=lambda string: -_weight(move, [string]))
    is_main = (
        beside[1:] and beside[0] in side and 3 * _weight(move, beside[:1]) >= _weight(move, side)
    )
    return beside if is_main and "cut" in name_move(board, cut) else []


def _eyes(board: Board, stones: Stones) -> int | None:
    position = Position(board)
    chains = (position.chain(core.point_of(board, point)) for point in stones.points)
    group = as_group(each for chain in chains for each in position.group(chain))
    is_whole = FEWEST_STONES <= len(stones.points) >= _WHOLE * len(stones_of(group))
    return sum(not eye.is_false for eye in eyes_of(position, group)) if is_whole else None


def _setting(move: Comparison, stake: Stake) -> Setting:
    """The plainest that is true."""
    board, (colour, points, liberties) = move.board, stake.stones
    is_own, rival = colour == move.colour, stake.rival
    if "dead" not in (stake.kept, stake.lost) and liberties != 1:
        return "cut" if stake.friend else "base" if _needs_base(move, stake) else "weak"
    waiting = share(board, move.before.passed.ownership.ravel(), colour, points)
    played, better = (distance(board, point, scene(stake)) for point in (move.played, move.better))
    is_shut_in = len(points) >= FEWEST_STONES and _is_shut_in(board, stake.stones)
    fewer, more = sorted([len(points), len(rival.points) if rival else 0])
    is_short = all(_room(board, each) <= _RACE_LIBERTIES for each in (stake.stones, rival) if each)
    settings: dict[Setting, object] = {
        "atari": liberties == 1,
        "self-atari": is_own and liberties and _liberties(move.lost.at.board, points[0]) == 1,
        "settled": played <= NEAR < better and (waiting if is_own else 1 - waiting) >= LIKELY,
        "ko": stake.ko,
        "cut": stake.friend,
        "race": rival and rival.liberties != 1 and _RACING <= fewer >= more / 4 and is_short,
        "liberties": liberties and liberties <= _FEW_LIBERTIES - is_shut_in,
        "shut in": is_shut_in,
    }
    return next((setting for setting, holds in settings.items() if holds), "weak")


def _needs_base(move: Comparison, stake: Stake) -> bool:
    """Do they get eye space along the edge in one line, and not in the other?"""
    board, (colour, points, _) = move.board, stake.stones
    living = move.kept if colour == move.colour else move.lost
    is_low = board.to_array() == 0
    is_low[3:-3, 3:-3] = False
    is_low = is_low.ravel()
    is_owned = sign(colour) * living.owners > 2 * LIKELY - 1
    space = move.swing[is_low & is_owned & (distances(board, points) <= _TOGETHER)].sum()
    keys = {move.better, move.reply}
    are_low = "PASS" not in keys and all(is_low[index_of(board, key)] for key in keys)
    is_tactical = any(len(s.liberties) < 3 and keys & {*s.liberties} for s in move.swings)
    return bool(are_low and space >= _LEAST_BASE and stake.eyes == 0 and not is_tactical)


def _is_laddered(move: Comparison, string: String) -> bool:
    """Did the move run with it, and is it still caught?"""
    later, stone = move.lost.at.board, string.stones[0]
    if (string.colour, string.liberties) != (move.colour, (move.played,)):
        return False
    is_lost = share(later, move.lost.owners, move.colour, string.stones) <= 1 - LIKELY
    is_chased = _liberties(later, stone) == 2 and move.reply in later.string(stone).liberties
    return is_lost and is_chased and bool(ladder_outcome(later, stone, True)[0])


def _friend(move: Comparison, stones: Stones) -> Stones | None:
    """Safe stones that they join in one line, with the first move of the other line in between."""
    board, colour, is_own = move.board, stones.colour, stones.colour == move.colour
    cut, link = (move.reply, move.better) if is_own else (move.better, move.reply)
    if distance(board, cut, stones.points) > _TOGETHER or distance(board, cut, [link]) > NEAR:
        return None
    living = sign(colour) * (move.kept if is_own else move.lost).owners
    owned = set(compress(Position(board).points, living > 2 * _WEAKENED))
    start = [core.point_of(board, point) for point in stones.points]
    reach = vertices(board, flood(start, owned.__contains__, living.size))

    def is_friend(friend: tuple[str, ...]) -> bool:
        safety = min(share(board, o.owners, colour, friend) for o in (move.kept, move.lost))
        is_near = (
            friend[0] in {*reach} - {*stones.points} and distance(board, cut, friend) <= _TOGETHER
        )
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
    """The point of a ko beside them, which the better move or the reply takes or ends."""
    board, later = move.board, move.lost.at.board
    kos = [after(board, move.better).ko, after(later, move.reply).ko]
    kos += [b.ko for b in (board, later) if b.ko in (move.better, move.reply)]
    return next((ko for ko in kos if ko and distance(board, ko, stones.points) <= _TOGETHER), None)


def _is_shut_in(board: Board, stones: Stones) -> bool:
    colour, barriers = Position(board).colour, (core.colour_of(opponent(stones.colour)), EDGE)
    start = [core.point_of(board, point) for point in stones.points]
    return bool(flood(start, lambda p: colour[p] not in barriers, len(start) + _SHUT_IN))


def _room(board: Board, stones: Stones) -> int:
    return len({liberty for point in stones.points for liberty in board.string(point).liberties})


def _liberties(board: Board, stone: str) -> int:
    return len(board.string(stone).liberties) if board[stone] else 0


def _points(side: Side) -> list[str]:
    return [point for string in side for point in string.stones]


def _weight(move: Comparison, side: Side) -> float:
    return sum(move.swings[string] * len(string.stones) for string in side)


def _swing(move: Comparison, side: Side) -> float:
    return _weight(move, side) / len(_points(side))


def _gap(board: Board, one: Side, other: Side) -> float:
    return float(distances(board, _points(one))[[index_of(board, p) for p in _points(other)]].min())
