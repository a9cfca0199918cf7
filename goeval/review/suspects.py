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
_AFTERMATH = 12  # moves; a record that ends sooner has not had time to tell
_KO_MOVES = 3  # a capture, a threat and its answer
_TRADE = 0.5  # a move that wins or threatens this share of what it loses was a choice


@dataclass(frozen=True, slots=True)
class Suspect:
    """Points are the core's, and stones stand as they did before the move."""

    move: int
    colour: int  # of the mover
    point: int
    stone: int  # by which the group is followed
    group: frozenset[int]
    rival: frozenset[int]  # empty unless it is a race
    since: int  # the move that unsettled the group
    is_local: bool
    is_borne_out: bool  # the game went on to agree
    is_excused: bool  # it was a trade, or part of a ko

    @property
    def stake(self) -> int:
        return len(self.group) + len(self.rival)


def suspects(scenes: list[Scene]) -> Iterator[Suspect]:
    for move in plain_moves(scenes):
        before, after = scenes[move - 1], scenes[move]
        colour = core.colour_of(after.board.moves[-1][0])
        own = [seen for seen in after.sightings if seen.colour == colour]
        theirs = [seen for seen in before.sightings if seen.colour != colour]
        for seen in sorted(own + theirs, key=lambda seen: -len(seen.stones)):
            old = [p for p in (seen.anchor, *sorted(seen.stones)) if p in before.by_stone]
            if not (seen.area and old):
                continue
            fates, good = _fates(scenes, move, old[0]), _wanted(seen, colour)
            if not _is_decisive(fates, good, _since(scenes, move, old[0]) == move - 1):
                continue
            suspect = _suspect(scenes, move, old[0])
            if suspect.stake >= FEWEST_STONES and not suspect.is_excused:
                yield suspect


def next_chance(scenes: list[Scene], suspect: Suspect, step: int) -> Suspect | None:
    """The same player's next turn, later (1) or earlier (-1), at which the fight looked different.

    The survey is often a move or two out, and rereading can tell in which direction.
    """
    stone, move = suspect.stone, suspect.move + step
    seen = scenes[suspect.move - 1].by_stone[stone]
    while 0 < move < len(scenes) and all(stone in s.by_stone for s in scenes[move - 1 : move + 1]):
        is_new = scenes[move - 1].by_stone[stone] is not seen
        if is_new and _is_plain(scenes, move):
            found = _suspect(scenes, move, stone)
            if found.colour == suspect.colour:
                return found if found.stake >= FEWEST_STONES and not found.is_excused else None
        move += step
    return None


def _suspect(scenes: list[Scene], move: int, stone: int) -> Suspect:
    before, after = scenes[move - 1], scenes[move]
    name, vertex = after.board.moves[-1]
    colour, point = core.colour_of(name), core.point_of(after.board, vertex)
    # The move may have cut the group or joined it up: what counts is the part in danger.
    seen = (after if before.by_stone[stone].colour == colour else before).by_stone[stone]
    group, rival = seen.stones - {point}, _rival(before, after, stone)
    fates = _fates(scenes, move, stone)
    known = [fate for fate in fates[2:] if fate not in (None, "unsettled")]
    is_borne_out = known[-1] not in _wanted(seen, colour) if known else len(fates) < _AFTERMATH
    if not known and seen.colour != colour:
        is_borne_out |= fates[-1] is None  # it ran into the open, where no reading ends
    is_trade = _gain(before, after, colour, group | rival) > _TRADE * len(group | rival)
    is_local = point in seen.area | seen.stones
    is_excused = is_trade or (is_in_ko(scenes, move) and not is_local)
    since = _since(scenes, move, stone)
    return Suspect(
        move, colour, point, stone, group, rival, since, is_local, is_borne_out, is_excused
    )


def plain_moves(scenes: list[Scene]) -> list[int]:
    return [move for move in range(1, len(scenes)) if _is_plain(scenes, move)]


def _is_plain(scenes: list[Scene], move: int) -> bool:
    """Is the move legal, and does it alone lead from one position to the next?"""
    board, after = scenes[move - 1].board.copy(), scenes[move].board
    if not (after.moves and board.is_legal(*after.moves[-1])):
        return False
    board.play(*after.moves[-1])
    return board == after


def is_in_ko(scenes: list[Scene], move: int) -> bool:
    return any(scene.board.ko for scene in scenes[max(move - _KO_MOVES, 0) : move + 1])


def _wanted(seen: Sighting, mover: int) -> tuple[str, ...]:
    return ("alive", "seki") if seen.colour == mover else ("dead", "captured")


def _fates(scenes: list[Scene], move: int, stone: int) -> list[str | None]:
    """Before the move, after it, and so on until the stone is captured or the game ends."""
    fates: list[str | None] = []
    for scene in scenes[move - 1 :]:
        if stone not in scene.by_stone:
            return [*fates, "captured"]
        fates.append(scene.by_stone[stone].fate)
    return fates


def _since(scenes: list[Scene], move: int, stone: int) -> int:
    since = move - 1
    while since and (seen := scenes[since - 1].by_stone.get(stone)) and seen.fate == "unsettled":
        since -= 1
    return since


def _is_decisive(fates: list[str | None], good: tuple[str, ...], is_first: bool) -> bool:
    """Did the mover, who wants a `good` fate, lose it here?"""
    before, after, *later = fates
    was_lost = before not in (*good, "unsettled", None)
    if was_lost or after in good or after == "captured":
        return False
    if all(fate == "unsettled" for fate in later):
        return before is not None and is_first
    if later[0] is not None:
        # Most groups that are too hard for a glance were never in danger.
        return later[0] not in (*good, "unsettled") and (before is not None or "alive" in good)
    outcome = next(filter(None, later), None)
    if outcome is None and "alive" in good:
        return after is not None or before == "unsettled"
    return before is not None and outcome not in (*good, "unsettled")


def _rival(before: Scene, after: Scene, stone: int) -> frozenset[int]:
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
