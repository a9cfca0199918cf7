"""The life stories of a game's main groups."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from goeval._core import board as core
from goeval.go.board import Colour, player_name
from goeval.go.entropy import entropy
from goeval.go.reading.certainty import Certainty
from goeval.review.moment import Moment
from goeval.review.survey import LIGHT, Scene, Sighting
from goeval.review.suspects import FEWEST_STONES

_MOST = 8


@dataclass(frozen=True, slots=True)
class State:
    """A group from `move` until its next state. The numbers are those of its largest string."""

    move: int
    stones: int
    status: str | None  # a fate, "captured", or None where it was not read
    certainty: Certainty
    entropy: float | None  # raw; None is infinite
    effective_liberties: int | None  # None unless it can be captured


@dataclass(frozen=True, slots=True)
class Track:
    colour: Colour
    point: str  # its oldest stone, by which it is followed
    history: tuple[State, ...]

    @property
    def loss(self) -> str | None:
        """Such as "White's 9 stones at D4: dead from about move 80, captured at move 120"."""
        lost = [*takewhile(lambda s: s.status not in ("alive", "seki"), self.history[::-1])][::-1]
        dead = next((state for state in lost if state.status == "dead"), None)
        stones = max((state.stones for state in lost), default=0)
        events = [f"dead from about move {dead.move}"] if dead else []
        if lost and lost[-1].status == "captured":
            events.append(f"captured at move {lost[-1].move}")
        elif not lost or lost[-1].status != "dead":
            return None
        if stones < LIGHT:
            return None
        return f"{player_name(self.colour)}'s {stones} stones at {self.point}: {', '.join(events)}"


def main_groups(scenes: list[Scene], moments: list[Moment]) -> list[Track]:
    """The groups of the moments, then large ones that died, and then the largest."""
    seeds = [
        (moment.move - 1, scene.by_stone[core.point_of(scene.board, stones[0])])
        for moment in moments
        for scene in [scenes[moment.move - 1]]
        for stones in (moment.stones, moment.against)
        if stones
    ]

    def interest(seed: tuple[int, Sighting]) -> tuple[bool, int]:
        move, seen = seed
        died = seen.fate == "dead" or move < len(scenes) - 1
        return died and len(seen.stones) >= LIGHT, len(seen.stones)

    seeds += sorted(_final_groups(scenes), key=interest, reverse=True)
    followed: list[tuple[int, range]] = []
    for move, seen in seeds:
        if len(followed) < _MOST and not any(p in seen.stones and move in s for p, s in followed):
            spans = {p: _span(scenes, p, move) for p in sorted(seen.stones)}
            string = core.string_at(scenes[move].board, seen.anchor)[0]
            oldest = min(string, key=lambda p: spans[p].start)
            followed.append((oldest, spans[oldest]))
    return [_track(scenes, stone, span) for stone, span in followed]


def _final_groups(scenes: list[Scene]) -> Iterator[tuple[int, Sighting]]:
    """Each group as it was last seen: before its capture, or at the end."""
    for move, scene in enumerate(scenes):
        for seen in scene.sightings:
            is_last = scene is scenes[-1] or seen.anchor not in scenes[move + 1].by_stone
            if is_last and len(seen.stones) >= FEWEST_STONES:
                yield move, seen


def _span(scenes: list[Scene], stone: int, move: int) -> range:
    """The positions around `move` that have this stone."""
    first = last = move
    while first and stone in scenes[first - 1].by_stone:
        first -= 1
    while last + 1 < len(scenes) and stone in scenes[last + 1].by_stone:
        last += 1
    return range(first, last + 1)


def _track(scenes: list[Scene], stone: int, span: range) -> Track:
    history: list[State] = []
    previous = None
    for move in span:
        board, seen = scenes[move].board, scenes[move].by_stone[stone]
        value = entropy(board, core.vertex_of(board, seen.anchor)).value
        state = (
            len(seen.stones),
            seen.fate,
            seen.certainty,
            round(value, 5) if math.isfinite(value) else None,
            seen.effective_liberties,
        )
        if state != previous:
            history.append(State(move, *state))
        previous = state
    if span.stop < len(scenes):
        history.append(State(span.stop, 0, "captured", "proved", 0.0, 0))
    first = scenes[span.start]
    colour: Colour = "b" if first.by_stone[stone].colour == 1 else "w"
    return Track(colour, core.vertex_of(first.board, stone), tuple(history))
