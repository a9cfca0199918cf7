"""The life stories of a game's main groups, from the statuses of its positions."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest

from goeval._core import board as core
from goeval.estimate.cache import Cache
from goeval.estimate.chances import LIKELY
from goeval.features.entropy import effective_liberties, entropy
from goeval.go.board import Board, Colour
from goeval.go.position import Position
from goeval.pickles import stored
from goeval.reading.certainty import Certainty
from goeval.review.comparing import NEAR, SHALLOW, searched
from goeval.review.following import FEWEST_STONES, GamePosition, after, distance, judged, share
from goeval.review.lines import to_the_winner
from goeval.review.moment import Basis, Moment
from goeval.review.stakes import named
from goeval.review.workers import Workers
from goeval.words.facts import Stones
from goeval.words.games import death

_MOST = 8  # groups, or all that died if those are more
_COUNTING_NODES = 400
_MOST_COUNTED = 8  # liberties
_FLICKER = 4  # positions: a dead group that seems to revive for no longer has not
_TURNS_TRIED = 3  # of the owner's, before the group died


@stored
@dataclass(frozen=True, slots=True)
class State:
    """A group from `move` until its next state. The numbers are those of its largest string."""

    move: int
    stones: int
    status: str  # a fate, or "captured"
    certainty: Certainty
    entropy: float | None  # raw; None is infinite
    effective_liberties: int | None  # None unless it is found to be capturable


@stored
@dataclass(frozen=True, slots=True)
class LastChance:
    """The last move at which a group that died could have lived, by the `line` from `better`."""

    move: int
    better: str
    line: tuple[str, ...]
    basis: Basis
    certainty: Certainty


@stored
@dataclass(frozen=True, slots=True)
class Track:
    colour: Colour
    point: str  # its oldest stone, by which it is followed
    history: tuple[State, ...]
    story: str | None  # if it died
    last_chance: LastChance | None


def main_groups(
    positions: list[GamePosition], moments: list[Moment], cache: Cache, workers: Workers
) -> list[Track]:
    """Every group that died, those of the moments, and then the largest."""
    seeds, last = sorted(_final_groups(positions), key=lambda seed: -len(seed[1])), positions[-1]
    dead = {stone for group in last.groups if group.status == "dead" for stone in group.stones}
    died = [(m, stones) for m, stones in seeds if positions[m] is not last or stones[0] in dead]
    at_stake = [
        (moment.move - 1, stones[:1])
        for moment in moments
        for stones in (moment.stones, moment.against)
        if stones and len(positions[moment.move - 1].group_at(stones[0]).stones) >= FEWEST_STONES
    ]
    followed: list[tuple[str, range]] = []
    for number, (move, stones) in enumerate([*died, *at_stake, *seeds]):
        group = positions[move].group_at(stones[0]).stones
        is_new = not any(stone in group and move in span for stone, span in followed)
        if is_new and (number < len(died) or len(followed) < _MOST):
            followed.append((stones[0], _span(positions, stones[0], move)))
    deaths = [_death(positions, moments, *each) for each in followed]

    def track(number: int) -> Track:
        (stone, span), dead = followed[number], deaths[number]
        history, last = tuple(_history(positions, stone, span, workers)), positions[span[-1]]
        group, captured = last.group_at(stone), span.stop if span.stop < len(positions) else None
        if dead == len(positions):
            return Track(group.colour, stone, history, None, None)
        chance = _last_chance(positions, moments, stone, range(span.start, dead), cache, workers)
        stones = _stones(last.board, [stone] if captured else group.stones)
        stones = stones._replace(points=tuple(dict.fromkeys([stone, *stones.points])))
        story = death(stones, dead, captured, (chance.move, chance.better) if chance else None)
        return Track(group.colour, stone, history, story, chance)

    return workers.run("telling each group's story", track, range(len(followed)))


def _stones(board: Board, stones: Iterable[str]) -> Stones:
    return named(board, dict.fromkeys(map(board.string, stones)))


def _final_groups(positions: list[GamePosition]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Each large string before its capture, and each large group at the end."""
    for move, (at, later) in enumerate(zip_longest(positions, positions[1:])):
        groups = [] if later else [group.stones for group in at.groups]
        if later and later.board.captures != at.board.captures:
            groups = [s.stones for s in at.board.strings() if not later.board[s.stones[0]]]
        yield from ((move, _stones(at.board, g).points) for g in groups if len(g) >= FEWEST_STONES)


def _span(positions: list[GamePosition], stone: str, move: int) -> range:
    """The positions around `move` that have this stone."""
    colour = positions[move].board[stone]
    first = last = move
    while first and positions[first - 1].board[stone] == colour:
        first -= 1
    while last + 1 < len(positions) and positions[last + 1].board[stone] == colour:
        last += 1
    return range(first, last + 1)


def _death(positions: list[GamePosition], moments: list[Moment], stone: str, span: range) -> int:
    """The move from which it is dead or captured. The statuses after that are made to agree."""
    dead = span.stop
    for move in reversed(span):
        group = positions[move].group_at(stone)
        if group.status == "dead":
            dead = move
        elif (
            dead in (len(positions), move + _FLICKER + 1)
            or group.certainty != "estimated"
            or any(each.move == move + 1 and stone in each.stones for each in moments)
        ):
            break
    for at in positions[dead : span.stop]:
        at.revise(at.group_at(stone).stones, "dead", ["alive", "unsettled", "seki"])
    return dead


def _history(
    positions: list[GamePosition], stone: str, span: range, workers: Workers
) -> Iterator[State]:
    previous, counts = None, dict[tuple[int, ...], int | None]()
    for move in span:
        position, group = Position(board := positions[move].board), positions[move].group_at(stone)
        chains = (position.chain(core.point_of(board, each)) for each in group.stones)
        chain = max(chains, key=lambda chain: len(chain.stones))
        value = entropy(board, core.vertex_of(board, chain.stones[0])).value
        key = tuple(chain.liberties)
        is_counted = group.status in ("dead", "unsettled") and len(group.stones) >= FEWEST_STONES
        if is_counted and key not in counts and len(key) <= _MOST_COUNTED:
            found = effective_liberties(position, chain, workers.budget(_COUNTING_NODES))
            counts[key] = found.moves
        state = (
            len(group.stones),
            group.status,
            group.certainty,
            round(value, 5) if math.isfinite(value) else None,
            counts.get(key) if is_counted else None,
        )
        if state != previous:
            yield State(move, *state)
        previous = state
    if span.stop < len(positions):
        yield State(span.stop, 0, "captured", "proved", 0.0, 0)


def _last_chance(
    positions: list[GamePosition],
    moments: list[Moment],
    stone: str,
    living: range,
    cache: Cache,
    workers: Workers,
) -> LastChance | None:
    """The owner's last turn with a move by the group, after which the stone is expected to live."""
    turns = [t for t in living if positions[t].board.to_play == positions[t].board[stone]]
    for turn in turns[::-1][:_TURNS_TRIED]:
        board, group = positions[turn].board, positions[turn].group_at(stone)
        for each in moments:
            is_told = each.move == turn + 1 and each.stake and stone in each.stones
            if is_told and distance(board, each.better, group.stones) <= NEAR:
                return LastChance(each.move, each.better, each.line, each.basis, each.certainty)
        is_near = distance(board, group.defence, group.stones) <= NEAR
        is_other = is_near and group.defence != positions[turn].sequel
        if group.status == "unsettled" and is_other and board.is_legal(group.colour, group.defence):
            at = judged(after(board, group.defence), cache.context, workers)
            found = searched(at, SHALLOW, cache, workers)
            if share(board, found.owners, group.colour, [stone]) >= LIKELY:
                basis: Basis = "estimator" if group.certainty == "estimated" else "reader"
                line = to_the_winner((group.defence, *found.line))
                return LastChance(turn + 1, group.defence, line, basis, group.certainty)
    return None
