"""The moves after which a group's fate changed, and stayed changed.

While a group is unsettled, every move by either side misses something. Only one is reported:
the last chance of the side that lost the fight, or the first miss if nobody ever returns.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from goeval._core import board as core
from goeval.go.status import Fate
from goeval.review.survey import Scene, Sighting

FEWEST_STONES = 4  # at stake
_KO_MOVES = 3  # a capture, a threat and its answer
_TRADE = 0.5  # a move that wins or threatens this share of what it loses was a choice


@dataclass(frozen=True, slots=True)
class Suspect:
    """Points are the core's, and stones stand as they did before the move."""

    move: int
    colour: int  # of the mover
    point: int
    group: frozenset[int]
    rival: frozenset[int]  # empty unless it is a race
    since: int  # the move that unsettled the group
    is_borne_out: bool  # the game went on to agree


def suspects(scenes: list[Scene]) -> Iterator[Suspect]:
    for move in plain_moves(scenes):
        before, after = scenes[move - 1], scenes[move]
        name, vertex = after.board.moves[-1]
        colour, point = core.colour_of(name), core.point_of(after.board, vertex)
        theirs = [seen for seen in before.sightings if seen.colour != colour]
        own = [seen for seen in after.sightings if seen.colour == colour]
        found = set()
        for seen in sorted(own + theirs, key=lambda seen: -len(seen.stones)):
            group = seen.stones - {point}
            if not (seen.area and group) or group in found:
                continue
            stone = seen.anchor if seen.anchor in group else min(group)
            fates = [_fate(scene, stone, seen.colour) for scene in scenes[move - 1 :]]
            if "captured" in fates:
                del fates[fates.index("captured") + 1 :]
            good = ("alive", "seki") if seen.colour == colour else ("dead", "captured")
            since = move - 1
            while since and _fate(scenes[since - 1], stone, seen.colour) == "unsettled":
                since -= 1
            if not _is_decisive(fates, good, is_first=since == move - 1):
                continue
            rival = _rival(seen, before, after, stone) - {point}
            stake = len(group) + len(rival)
            is_away = point not in seen.area and point not in seen.stones
            if (
                stake < FEWEST_STONES
                or _gain(before, after, colour, group | rival) > _TRADE * stake
            ):
                continue
            if is_away and is_in_ko(scenes, move):
                continue  # a ko threat, or a ko ended in spite of one
            found.add(rival)
            known = [fate for fate in fates[2:] if fate not in (None, "unsettled")]
            is_borne_out = known[-1] not in good if known else len(fates) == 2
            yield Suspect(move, colour, point, group, rival, since, is_borne_out)


def plain_moves(scenes: list[Scene]) -> Iterator[int]:
    """The moves that are legal, and that alone lead from one position to the next."""
    for move in range(1, len(scenes)):
        board, after = scenes[move - 1].board.copy(), scenes[move].board
        if after.moves and board.is_legal(*after.moves[-1]):
            board.play(*after.moves[-1])
            if board == after:
                yield move


def is_in_ko(scenes: list[Scene], move: int) -> bool:
    return any(scene.board.ko for scene in scenes[max(move - _KO_MOVES, 0) : move + 1])


def _fate(scene: Scene, stone: int, colour: int) -> str | None:
    seen = scene.by_stone.get(stone)
    return seen.fate if seen and seen.colour == colour else "captured"


def _is_decisive(fates: list[str | None], good: tuple[str, ...], is_first: bool) -> bool:
    """From the fates before the move, after it, and so on. The mover wants a `good` one."""
    before, after, *later = fates
    was_lost = before not in (*good, "unsettled", None)
    if was_lost or after in good or after == "captured":
        return False
    if all(fate == "unsettled" for fate in later):
        return before is not None and is_first
    if later[0] is None:
        outcome = next(filter(None, later), "unsettled")
        return before is not None and outcome not in (*good, "unsettled")
    # Most groups that are too hard for a glance were never in danger.
    return later[0] not in (*good, "unsettled") and (before is not None or "alive" in good)


def _rival(seen: Sighting, before: Scene, after: Scene, stone: int) -> frozenset[int]:
    anchor = before.by_stone[stone].rival or after.by_stone[stone].rival
    if anchor not in before.by_stone or anchor not in after.by_stone:
        return frozenset()
    return before.by_stone[anchor].stones


def _gain(before: Scene, after: Scene, colour: int, fight: frozenset[int]) -> int:
    """The stones elsewhere that the move captured, killed, saved or threatened."""
    order: tuple[Fate | None, ...] = ("dead", "unsettled", None, "seki", "alive")
    gain = 0
    for stone, was in before.by_stone.items():
        now = after.by_stone.get(stone)
        if stone in fight:
            continue
        if now is None:
            gain += was.fate != "dead"
        elif now is not was and was.area | now.area:
            change = order.index(now.fate) - order.index(was.fate)
            gain += change > 0 if was.colour == colour else change < 0
    return gain
