"""The life stories of a game's main groups."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from goeval._core import board as core
from goeval.features.entropy import entropy
from goeval.go.board import Colour, player_name
from goeval.go.position import Position
from goeval.pickles import stored
from goeval.reading.certainty import Certainty
from goeval.reading.effective_liberties import effective_liberties
from goeval.reading.fight import Goal
from goeval.review.explaining import line_of, outcome, points_near
from goeval.review.moment import Basis, Moment, standing
from goeval.review.positions import FEWEST_STONES, GamePosition, GroupStatus
from goeval.review.reading import Stones
from goeval.review.workers import Workers
from goeval.words.plurals import count

_MOST = 8  # groups, or all that died if those are more
_COUNTING_NODES = 400
_MOST_COUNTED = 8  # liberties
_STORY_NODES = 3_000
_TURNS_READ = 4  # of the owner's, around the last that the estimator gives a chance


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
    positions: list[GamePosition], moments: list[Moment], workers: Workers
) -> list[Track]:
    """Every group that died, those of the costliest moments, and then the largest."""
    final = sorted(_final_groups(positions), key=lambda seed: -len(seed[1].stones))
    died = [
        (move, group) for move, group in final if move < len(positions) - 1 or group.fate == "dead"
    ]
    at_stake = [
        (moment.move - 1, at.by_stone[core.point_of(at.board, stones[0])])
        for moment in moments
        for at in [positions[moment.move - 1]]
        for stones in (moment.stones, moment.against)
        if len(stones) >= FEWEST_STONES
    ]
    followed: list[tuple[int, range]] = []
    for number, (move, group) in enumerate([*died, *at_stake, *final]):
        is_new = not any(stone in group.stones and move in span for stone, span in followed)
        if is_new and (number < len(died) or len(followed) < _MOST):
            string = positions[move].position.chain(group.anchor).stones
            spans = {stone: _span(positions, stone, move) for stone in string}
            oldest = min(string, key=lambda stone: spans[stone].start)
            followed.append((oldest, spans[oldest]))
    return workers.run(
        "telling each group's story", partial(_track, positions, moments, workers), followed
    )


def named_as(tracks: list[Track], moment: Moment) -> Moment:
    """A group that is followed has one name, in its story and in every moment."""
    words = moment.explanation
    for side in moment.stones, moment.against:
        for track in [track for track in tracks if track.point in side][:1]:
            name = rf"(?<={player_name(track.colour)}'s )(\d+ stones at) (?:{'|'.join(side)})\b"
            words = re.sub(name, rf"\1 {track.point}", words)
    return replace(moment, explanation=words)


def _final_groups(positions: list[GamePosition]) -> Iterator[tuple[int, GroupStatus]]:
    """Each group as it was last seen: before its capture, or at the end."""
    for move, at in enumerate(positions):
        for group in at.groups:
            is_last = at is positions[-1] or group.anchor not in positions[move + 1].by_stone
            if is_last and len(group.stones) >= FEWEST_STONES:
                yield move, group


def _span(positions: list[GamePosition], stone: int, move: int) -> range:
    """The positions around `move` that have this stone."""
    colour = positions[move].position.colour[stone]
    first = last = move
    while first and positions[first - 1].position.colour[stone] == colour:
        first -= 1
    while last + 1 < len(positions) and positions[last + 1].position.colour[stone] == colour:
        last += 1
    return range(first, last + 1)


def _track(
    positions: list[GamePosition],
    moments: list[Moment],
    workers: Workers,
    followed: tuple[int, range],
) -> Track:
    stone, span = followed
    history: list[State] = []
    previous, counts = None, dict[tuple[int, ...], int | None]()
    for move in span:
        board, group = positions[move].board, positions[move].by_stone[stone]
        chain = positions[move].position.chain(group.anchor)
        value, key = (
            entropy(board, core.vertex_of(board, group.anchor)).value,
            tuple(chain.liberties),
        )
        is_counted = not group.lives and len(group.stones) >= FEWEST_STONES
        if is_counted and key not in counts and len(key) <= _MOST_COUNTED:
            found = effective_liberties(Position(board), chain, workers.budget(_COUNTING_NODES))
            counts[key] = int(found.count) if math.isfinite(found.count) else None
        state = (
            len(group.stones),
            group.fate,
            group.certainty,
            round(value, 5) if math.isfinite(value) else None,
            counts.get(key) if is_counted else None,
        )
        if state != previous:
            history.append(State(move, *state))
        previous = state
    if span.stop < len(positions):
        history.append(State(span.stop, 0, "captured", "proved", 0.0, 0))
    first = positions[span.start]
    colour: Colour = "b" if first.position.colour[stone] == 1 else "w"
    point = core.vertex_of(first.board, stone)
    if history[-1].status not in ("dead", "captured"):
        return Track(colour, point, tuple(history), None, None)
    chance, how = _last_chance(positions, stone, span, workers)
    for moment in sorted(moments, key=lambda moment: moment.move):  # they were read more deeply
        is_theirs = moment.colour == colour and point in moment.stones and moment.move - 1 in span
        is_read = moment.basis == "reader" and moment.stake and moment.kind != "missed-kill"
        if is_theirs and is_read and moment.move > (chance.move if chance else 0):
            chance = LastChance(moment.move, moment.better, moment.line, "reader", moment.certainty)
            better = "to play elsewhere" if moment.better == "PASS" else moment.better
            how = f"The last chance was {better} at move {moment.move} "
            how += f"({standing(chance.basis, chance.certainty)})."
    size = len(positions[span[-1]].by_stone[stone].stones)
    story = f"{player_name(colour)}'s {size} stones at {point}: {_end(history)}. {how}"
    return Track(colour, point, tuple(history), story, chance)


def _end(history: list[State]) -> str:
    """Such as "dead from about move 80, captured at move 120"."""
    lost = [*takewhile(lambda state: state.status in ("dead", "captured"), history[::-1])][::-1]
    is_at_once = lost[-1].status == "captured" and lost[-1].move - lost[0].move <= 1
    events = [f"dead from about move {lost[0].move}"] * (not is_at_once)
    return ", ".join(events + [f"captured at move {lost[-1].move}"] * (lost[-1].status != "dead"))


def _last_chance(
    positions: list[GamePosition], stone: int, span: range, workers: Workers
) -> tuple[LastChance | None, str]:
    """The estimator says about when that was, and the reader which move, and how."""
    owner = positions[span.start].position.colour[stone]
    turns = [
        turn
        for turn in span
        if turn + 1 < len(positions) and core.colour_of(positions[turn].board.to_play) == owner
    ]
    hopeful = [i for i, turn in enumerate(turns) if positions[turn].survival([stone]) >= 0.5]
    if not hopeful:
        return None, "The estimator gave them little chance from the first stone."
    for turn in turns[: hopeful[-1] + 2][-_TURNS_READ:][::-1]:
        at = positions[turn]
        stones = Stones(Goal.LIFE, frozenset(at.position.chain(stone).stones))
        found = stones.read(at.board, owner, workers, _STORY_NODES)
        # That it needed no move, and yet died, is believed only of a proof.
        lives = found and found.grade and (not found.can_wait or found.certainty != "estimated")
        line = line_of(found) if found and lives else ()
        if found and line and line[0] != positions[turn + 1].board.moves[-1][1]:
            chance = LastChance(turn + 1, line[0], line, "reader", found.certainty)
            label = standing(chance.basis, chance.certainty)
            when = f"The last chance was move {turn + 1}"
            if len(stones.group) != len(positions[span[-1]].by_stone[stone].stones):
                when += f", for a string of {count(len(stones.group), 'stone')}"
            return chance, f"{when}: {outcome(found, line)} ({label})."
    turn = turns[hopeful[-1]]
    at, after = positions[turn], positions[turn + 1]
    near = points_near(at.position, (at.position.chain(stone),))
    played = [core.point_of(at.board, vertex) for _, vertex in after.board.moves[-1:]]
    move = next(iter(at.likeliest_moves(near.difference(played))), core.PASS_POINT)
    better = core.vertex_of(at.board, move)
    return LastChance(turn + 1, better, (better,), "estimator", "estimated"), (
        f"The estimator last gave them an even chance at move {turn + 1}"
        + f", when it prefers {better}" * (better != "PASS")
        + "."
    )
