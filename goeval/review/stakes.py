"""The plainest thing that can be said of how the stones at stake stand."""

from collections.abc import Collection, Iterable

import numpy as np

from goeval._core import board as core
from goeval.estimate.chances import LIKELY, SAFE, SURE, fate_of
from goeval.estimate.inputs import index_of
from goeval.go.board import Board, String, indices, opponent
from goeval.go.eye_shapes import eyes_of
from goeval.go.names import name_move
from goeval.go.position import EDGE, Position, as_group, flood, stones_of
from goeval.go.tesuji import ladder_outcome
from goeval.review.comparing import NEAR, TURNED, Comparison
from goeval.review.following import FEWEST_STONES, after, distance, distances, share, sign
from goeval.review.sides import FEW_LIBERTIES, FEW_STONES, Side, in_atari, relevance, sides, weight
from goeval.words.facts import Setting, Stake, Stones

_TOGETHER = 2.3  # a knight's move
_WEAKENED = 0.1  # a change of ownership
_RACE_LIBERTIES = 8
_SHUT_IN = 25  # empty points
_LEAST_BASE = 1.5  # points of eye space
_WHOLE = 0.7  # of a group's stones: fewer are only its tail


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
    every = [*sides(move, _WEAKENED)]
    ratings = [relevance(move, side) for side in every]
    if not any(ratings):
        return None
    side = every.pop(ratings.index(max(ratings)))
    plainest = in_atari(move, side) or _parted(move, side)
    stones = named(board, plainest[:1] or side.strings)
    chances = [share(board, o.owners, stones.colour, stones.points) for o in (move.kept, move.lost)]
    kept, lost = map(fate_of, chances)
    is_weak = len(side.stones) > FEW_STONES and min(chances) < SURE
    if kept == lost != "alive" or not (is_weak or "dead" in (kept, lost)):
        return None

    def beside(gap: float, sides: Iterable[Side]) -> Stones | None:
        return next(
            (named(board, s.strings) for s in sides if s.gap(board, side.stones) <= gap), None
        )

    # Enemies gain a little from any attack, so they count only if their fate turns.
    least = {side.colour: 3 * _WEAKENED, opponent(side.colour): 1.5 * TURNED}
    others = [each for each in every if each.swing >= least[each.colour]]
    rival = beside(1, (each for each in others if each.colour != side.colour))
    # What makes a few stones worth more than their number, as cutting stones are.
    fewest = max(len(stones.points) + 1, FEWEST_STONES)
    dependants = beside(_TOGETHER, (each for each in others if len(each.stones) >= fewest))
    friend, eyes = largest(board, plainest[1:]) or _friend(move, stones), _eyes(board, stones)
    is_level = rival is not None and rival.liberties == stones.liberties is not None
    is_plain = rival is not None and is_level and not (eyes or _eyes(board, rival))
    stake = Stake(stones, "weak", kept, lost, rival, friend, _ko(move, stones), eyes, is_plain)
    return stake._replace(setting=setting_of(move, stake), dependants=dependants)


def turned_near(move: Comparison, stake: Stake) -> list[Stones]:
    """All the groups whose fate turns in that fight."""
    near = (side for side in sides(move, TURNED) if side.gap(move.board, scene(stake)) <= 2 * NEAR)
    return [named(move.board, side.strings) for side in near]


def is_ko_threat(move: Comparison) -> bool:
    """Is the better move answered, after which the mover takes back a ko?"""
    answer, *later = move.kept.line
    return later[:1] == [move.board.ko] != [answer]


def scene(stake: Stake) -> tuple[str, ...]:
    return stake.stones.points + (stake.rival.points if stake.rival else ())


def _parted(move: Comparison, side: Side) -> list[String]:
    """The strings between which the attacker's first move cuts, the weightiest first."""
    is_own = side.colour == move.colour
    board, cut = (move.lost.at.board, move.reply) if is_own else (move.board, move.better)
    beside = [s for s in move.swings if s.colour == side.colour and cut in s.liberties]
    beside.sort(key=lambda string: -weight(move, string))
    if (
        len(beside) < 2
        or beside[0] not in side.strings
        or 3 * weight(move, beside[0]) < side.weight
    ):
        return []
    return beside if "cut" in name_move(board, cut) else []


def _eyes(board: Board, stones: Stones) -> int | None:
    position = Position(board)
    chains = (position.chain(core.point_of(board, point)) for point in stones.points)
    group = as_group(each for chain in chains for each in position.group(chain))
    is_whole = FEWEST_STONES <= len(stones.points) >= _WHOLE * len(stones_of(group))
    return sum(not eye.is_false for eye in eyes_of(position, group)) if is_whole else None


def setting_of(move: Comparison, stake: Stake) -> Setting:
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
        "race": rival and rival.liberties != 1 and FEW_STONES < fewer >= more / 4 and is_short,
        "liberties": liberties and liberties <= FEW_LIBERTIES - is_shut_in,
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
    """Safe stones nearby, with the attacker's first move in between."""
    board, colour, is_own = move.board, stones.colour, stones.colour == move.colour
    cut, link = (move.reply, move.better) if is_own else (move.better, move.reply)
    if distance(board, cut, stones.points) > _TOGETHER or distance(board, cut, [link]) > NEAR:
        return None

    def is_friend(friend: tuple[str, ...]) -> bool:
        if friend[0] in stones.points or distance(board, cut, friend) > _TOGETHER:
            return False
        safety = min(share(board, o.owners, colour, friend) for o in (move.kept, move.lost))
        return safety >= SAFE and is_between(board, cut, stones.points, friend)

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
