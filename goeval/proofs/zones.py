"""The game that a tree with zones is about: only the zone is known, and the rest may be anything.

A stone that a move might capture, for all that the zone shows, is forgotten. So a zone that is too
small is not refused as such: its lines just never come to a win.
"""

from typing import NamedTuple

from goeval.go.board import opponent
from goeval.proofs.grid import points_of
from goeval.proofs.model import Claim, Proof

_MOST_EYE_POINTS = 9
_CONNECTED_LIBERTIES = 5


class View(NamedTuple):
    """What is known of a position. `own` stones and `threats` are the winner's."""

    own: int
    other: int
    empty: int
    banned: int
    winner_moves: bool
    threats: int  # if below 0, the loser may retake every ko, and the winner takes none

    @property
    def zone(self) -> int:
        return self.own | self.other | self.empty

    def within(self, zone: int) -> "View":
        own, other, empty, banned = (points & zone for points in self[:4])
        return View(own, other, empty, banned, self.winner_moves, self.threats)


class ZoneGame:
    def __init__(self, proof: Proof, claim: Claim) -> None:
        self.grid, self.claim = proof.grid, claim
        grid, moves_first = proof.grid, proof.to_play == claim.winner
        own, other = grid.stones[claim.winner], grid.stones[opponent(claim.winner)]
        threats = claim.threats if moves_first else -claim.threats
        banned = grid.bit[proof.banned] if proof.banned and threats >= 0 else 0
        start = View(own, other, grid.empty, banned, moves_first, threats)
        self.start = start.within(grid.mask(proof.zone))
        self.targets = grid.mask(proof.connect) or proof.side(claim.defender)
        stake = proof.side(claim.attacker) & own  # in a race, what the winner must not lose first
        self.stake = 0 if stake & grid.pass_alive else stake
        self.walls = grid.flood(grid.mask(proof.walls) | grid.pass_alive, own)  # never captured

    def after(self, view: View, point: int) -> View | None:
        """None if the move is illegal, or is the winner's and might be.

        At 0 the winner passes, and the loser plays anywhere outside the zone.
        """
        grid, wins, threats = self.grid, view.winner_moves, view.threats
        if point & ~view.empty or (point & view.banned and not (wins and threats > 0)):
            return None
        mine, theirs = (view.own, view.other) if wins else (view.other, view.own)
        mine, empty, unknown = mine | point, view.empty & ~point, grid.everywhere & ~view.zone
        breathless = theirs & ~self._breathing(theirs, empty, view)
        doubtful = grid.flood(grid.beside(unknown), breathless)
        taken = breathless & ~doubtful
        for string in grid.parts(doubtful):
            if not wins or (point and not self._is_last(view, string | taken)):
                unknown |= string
        theirs, empty = theirs & ~taken & ~unknown, empty | taken
        if point & ~self._breathing(mine, empty, view) and (
            wins or not grid.beside(grid.flood(point, mine)) & unknown
        ):
            return None
        may_be_ko = taken.bit_count() == 1 and not grid.beside(point) & (mine | view.empty)
        if may_be_ko and wins and threats < 0:
            return None
        is_banned = may_be_ko and threats >= 0 and not (wins and grid.beside(point) & unknown)
        own, other = (mine, theirs) if wins else (theirs, mine)
        threats -= bool(point & view.banned)
        return View(own, other, empty, taken * is_banned, not wins, threats)

    def _breathing(self, stones: int, empty: int, view: View) -> int:
        return self.grid.flood(self.grid.beside(empty) | (self.walls & view.own), stones)

    def _is_last(self, view: View, string: int) -> bool:
        """Does it hold all that is left to capture? Then to capture it early only wins sooner."""
        is_attack = self.claim.winner != self.claim.defender and self.claim.goal != "connection"
        return is_attack and not self.targets & ~(view.own | view.empty | string)

    def may_have_lost(self, view: View) -> bool:
        """Might the winner's own stones at stake be gone?"""
        if self.claim.winner != self.claim.defender:
            return bool(self.stake) and not self.stake & view.own
        if self.claim.goal == "connection":
            return bool(self.targets & ~view.own)
        return not self.targets & view.own

    def is_won(self, view: View) -> bool:
        grid, targets, safe = self.grid, self.targets, self.grid.flood(self.walls, view.own)
        if self.claim.goal == "connection":
            if self.claim.winner == self.claim.defender:
                string = grid.flood(targets & -targets, view.own)
                liberties = (grid.beside(string) & view.empty).bit_count()
                return not targets & ~string and liberties >= _CONNECTED_LIBERTIES
            gone = view.own | (view.empty & (-1 if view.winner_moves else grid.beside(view.empty)))
            room = grid.flood(targets & -targets, grid.everywhere & ~safe)
            return bool(targets & (gone | ~room))
        if self.claim.winner == self.claim.defender:
            unknown = grid.everywhere & ~view.zone
            return bool(targets & grid.living(view.own, view.empty, safe, unknown))
        if self._is_last(view, 0):
            return True
        room = grid.flood(targets, grid.everywhere & ~safe)
        spared = (0, *grid.parts(view.other))
        return not self.stake and any(self._lacks_room(view, safe, room, one) for one in spared)

    def _lacks_room(self, view: View, safe: int, room: int, spared: int) -> bool:
        """The attacker fills all beside its walls, and takes the `spared` string last."""
        grid = self.grid
        eyes = room & ~grid.beside(safe) & ~spared
        kept = 0 if self._is_last(view, spared) else spared
        if eyes.bit_count() > _MOST_EYE_POINTS:
            return False
        while false := sum(
            p
            for p in points_of(eyes)
            if any(
                not grid.flood(side, room & ~p) & (eyes | kept)
                for side in points_of(grid.beside(p) & room)
            )
        ):
            eyes &= ~false
        far = eyes & ~grid.beside(kept) if kept else 0  # where the last move might not take it
        if eyes.bit_count() <= 2:
            return not far and (eyes.bit_count() < 2 or bool(grid.beside(eyes) & eyes))
        for centre in points_of(eyes & view.own):
            star = centre | (grid.beside(centre) & eyes)
            extra = eyes & ~star
            second = grid.beside(extra) & star & view.own
            is_filled = extra.bit_count() == 1 and second and extra & (view.empty | view.other)
            if (not extra or is_filled) and not far & ~centre & ~second:
                return True
        return False
