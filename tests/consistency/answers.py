"""Proved answers as bounds on how well some stones fare, so that any two can be compared."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from consistency.positions import OTHER, Position

DEAD, BAD_KO, GOOD_KO, SURVIVES, TWO_EYES = range(5)
_LARGEST_EYE = 7
_WON = {None: SURVIVES, "good": GOOD_KO, "bad": BAD_KO}


class Fate(NamedTuple):
    """Some of the stones get at least `least`, and none more than `most`. None says nothing.

    With a `rival` they also survive by capturing it first.
    """

    colour: str
    stones: frozenset
    rival: frozenset
    least: int | None
    most: int | None


@dataclass(frozen=True)
class Answer:
    position: Position
    mover: str
    fates: tuple  # the first is that of the stones asked about
    closed: frozenset  # the empty points outside its region
    is_assumed: bool  # it leans on that

    @cached_property
    def _stones(self):
        return {stone for fate in self.fates for stone in fate.stones | fate.rival}

    @cached_property
    def _safe(self):
        strings = self.position.strings
        return {stone for stone in strings if not self.closed.isdisjoint(strings[stone].liberties)}

    @cached_property
    def scope(self):
        """The points that were fought over."""
        todo = list(self._stones - self._safe)
        reached, fixed = set(todo), self._safe | self.closed
        for point in todo:
            todo += (more := set(self.position.beside[point]) - reached - fixed)
            reached |= more
        return reached

    def granted(self, colour):
        """What this side never had to defend: its walls, and open space."""
        if not self.is_assumed:
            return set()
        near = self._stones.union(*map(self.position.beside.get, self.scope)) - self.scope
        board = self.position.board
        return {p for p in near if board[p] != OTHER[colour]}.difference(board.pass_alive())

    def after(self, colour, move):
        """What follows from it once the side to move has played a good move, or the other any."""
        position = self.position.after(colour, move)

        def left(stones):
            strings = (position.strings[s] for s in stones if s in position.strings and s != move)
            return frozenset(stone for string in strings for stone in string.stones)

        fates = [
            # Stones that survive in part may need the points that they have lost.
            Fate(
                fate.colour,
                left(fate.stones),
                left(fate.rival),
                fate.least if left(fate.stones) >= fate.stones else None,
                fate.most,
            )
            for fate in self.fates
            if left(fate.stones) and bool(left(fate.rival)) == bool(fate.rival)
        ]
        return replace(self, position=position, mover=OTHER[colour], fates=tuple(fates))

    def holds_any(self, fate):
        return any(self.position.board[stone] == fate.colour for stone in fate.stones)

    def gains(self):
        """Only what the side to move achieves, which its move must keep."""
        fates = (
            f._replace(most=None) if f.colour == self.mover else f._replace(least=None)
            for f in self.fates
        )
        return replace(self, fates=tuple(f for f in fates if _says_something(f.least, f.most)))


def _says_something(least, most):
    return (least or DEAD) > DEAD or (most is not None and most < TWO_EYES)


def _is_inside(position, stones, around):
    space = list(stones)
    for point in space:
        space += set(position.beside[point]).difference(around, space)
        if len(space) > _LARGEST_EYE:
            return False
    return True


def of_solution(position, found):
    mover, none = found.to_play, frozenset()
    own, other = frozenset(found.stones), frozenset(found.against)
    colour = position.board[found.stones[0]]
    won = DEAD if found.outcome == "loses" else _WON[found.ko]
    if other:
        own, other = (own, other) if colour == mover else (other, own)
        if found.outcome in ("wins", "loses"):
            bounds = [(level, level if level < SURVIVES else TWO_EYES) for level in (won, 3 - won)]
        else:
            bounds = [(won, TWO_EYES), (BAD_KO, TWO_EYES)]  # a risky ko to capture does not count
        fates = [Fate(mover, own, other, *bounds[0]), Fate(OTHER[mover], other, own, *bounds[1])]
        if _is_inside(position, own, other) or _is_inside(position, other, own):
            # Capturing first settles nothing there: the question is the life of the outer stones.
            fates = [fate._replace(rival=none, least=None) for fate in fates]
    else:
        level = won if colour == mover else SURVIVES - won
        if level == SURVIVES or found.outcome == "seki":
            level = SURVIVES if found.outcome == "seki" else TWO_EYES
        fates = [Fate(colour, own, none, level, level)]
        if level >= SURVIVES and not found.zone:  # which proves only that some part lives
            living = {frozenset(position.strings[stone].stones) for stone in found.living}
            fates += [
                Fate(colour, s, none, SURVIVES, None) for s in sorted(living - {own}, key=min)
            ]
    if not found.region and not (own | other).isdisjoint(position.board.pass_alive()):
        return Answer(position, mover, tuple(fates), none, False)  # there was nothing to read
    closed = position.empty.difference(found.region)
    return Answer(position, mover, tuple(fates), closed, found.certainty != "proved")


def of_tactic(position, stone, mover, found):
    """It has no region. An escape to five liberties is no proof of life, but never proved."""
    string = position.strings[stone]
    lives = found.success == (mover == string.colour)
    level = TWO_EYES if lives else DEAD
    if found.ko:
        level = _WON[found.ko] if lives else SURVIVES - _WON[found.ko]
    fate = Fate(string.colour, frozenset(string.stones), frozenset(), level, level)
    return Answer(position, mover, (fate,), frozenset(), False)


class Comparison(NamedTuple):
    agrees: bool
    same_walls: bool  # neither fought over anything that the other took for granted


def compare(one, other):
    """Each way in which the two bear on each other."""
    for low, high in (one, other), (other, one):
        for a in low.fates:
            # To move first is never worse, as one may pass, unless that lifts a ko ban.
            is_ordered = low.mover == high.mover or (
                high.mover == a.colour and low.position.board.ko is None
            )
            for b in high.fates if is_ordered and a.least is not None else ():
                is_part = a.stones <= b.stones and a.rival in (b.rival, frozenset())
                if is_part and b.most is not None and _says_something(a.least, b.most):
                    same_walls = low.granted(a.colour).isdisjoint(high.scope)
                    same_walls &= high.granted(OTHER[a.colour]).isdisjoint(low.scope)
                    yield Comparison(a.least <= b.most, same_walls)
