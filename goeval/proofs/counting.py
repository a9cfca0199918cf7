"""Decides a fight between whole strings from their liberties and eyes."""

from itertools import count
from typing import NamedTuple

from goeval.go.board import Colour
from goeval.proofs.eyes import Eye, Eyes
from goeval.proofs.rules import Game, Position

_LARGEST_EYE = 7


class _Side(NamedTuple):
    eye: Eye
    outside: int  # liberties that are neither in the eye nor shared
    shared: int
    is_plain: bool  # it can gain no liberty, and the opponent needs no approach move
    moves_first: bool

    @property
    def around(self) -> int:
        return self.outside + self.shared

    @property
    def size(self) -> int:
        return self.eye.points.bit_count()

    @property
    def rank(self) -> int:
        """Small eyes are all alike, and each big eye beats the size below it."""
        return self.size if self.size > 3 else min(self.size, 1)

    @property
    def worth(self) -> int:
        """Of the eye, if it is a dead shape: 1, 2, 3, 5, 8, 12 or 17, less the stones in it."""
        whole = self.size * (self.size - 3) // 2 + 3 if self.size > 2 else self.size
        return whole - self.eye.intruders.bit_count()


def count_winner(
    game: Game, position: Position, eyes: Eyes, target: int, stake: int
) -> Colour | None:
    """The capture of either string must end the game. Without a `stake` there is no race."""
    claim, empty = game.claim, game.empty(position)
    liberties = [game.grid.beside(string) & empty for string in (target, stake) if string]
    if min(map(int.bit_count, liberties)) < 2:  # a ko ban could matter
        return None
    defender = _side(game, position, claim.defender, target, stake)
    if not stake:
        if _dies(eyes, defender):
            return claim.attacker
    else:
        attacker = _side(game, position, claim.attacker, stake, target)
        if _fits_the_formula(eyes, attacker, defender):
            if _wins_by_formula(attacker, defender):
                return claim.attacker
            return claim.defender if _wins_by_formula(defender, attacker) else claim.holder
        if _wins_without_shared(eyes, attacker, defender):
            return claim.attacker
        if _wins_without_shared(eyes, defender, attacker):
            return claim.defender
    lives = eyes.lives(defender.eye, defender.around, defender.moves_first)
    return claim.defender if lives and claim.goal == "survival" else None


def _side(game: Game, position: Position, colour: Colour, string: int, rival: int) -> _Side:
    grid, own = game.grid, position.stones(colour)
    other = (position.black | position.white) & ~own
    enclosed = grid.everywhere & ~string & ~grid.flood(game.closed | rival, ~string)
    eye = sum(part for part in grid.parts(enclosed) if part.bit_count() <= _LARGEST_EYE)
    liberties = grid.beside(string) & game.empty(position) & ~eye
    shared = liberties & grid.beside(rival)
    fence = grid.flood(grid.beside(game.closed), other) | rival
    is_plain = (
        eye.bit_count() <= _LARGEST_EYE
        and not liberties & ~grid.beside(fence)
        and not grid.beside(string | liberties) & ~(string | liberties | eye | fence)
    )
    return _Side(
        Eye(string, eye, eye & own, eye & other),
        outside=(liberties & ~shared).bit_count(),
        shared=shared.bit_count(),
        is_plain=is_plain,
        moves_first=position.mover == colour,
    )


def _dies(eyes: Eyes, side: _Side) -> bool:
    return side.is_plain and eyes.dies(side.eye, side.around, side.moves_first)


def _fits_the_formula(eyes: Eyes, *sides: _Side) -> bool:
    """Each eye must have its usual worth whoever starts, and keep it down to the last liberty."""
    return all(side.is_plain and not side.eye.own for side in sides) and all(
        eyes.is_worth_at_most(side.eye, side.around, True, side.around + side.worth)
        and eyes.is_worth_at_least(side.eye, side.around, False, side.around + side.worth)
        and (not side.shared or eyes.is_worth_at_least(side.eye, 1, False, 1 + side.worth))
        for side in sides
    )


def _wins_by_formula(side: _Side, prey: _Side) -> bool:
    """Shared liberties go to the better eye, and otherwise count against whoever attacks."""
    lead = side.outside + side.worth - prey.outside - prey.worth
    if side.rank > prey.rank:
        lead += side.shared
    elif side.shared:
        lead -= side.shared - (prey.rank == 0)  # with no eyes, the last one captures
    return lead + side.moves_first > 0


def _wins_without_shared(eyes: Eyes, side: _Side, prey: _Side) -> bool:
    """Does it capture first, even if it has to fill every shared liberty itself?"""
    if not _dies(eyes, prey):
        return False
    for needed in count(max(prey.around, 1)):
        if not eyes.is_worth_at_least(side.eye, side.outside, False, needed + prey.moves_first):
            break
        if eyes.is_worth_at_most(prey.eye, prey.around, prey.moves_first, needed):
            return True
    return False
