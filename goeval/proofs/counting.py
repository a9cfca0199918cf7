"""Decides a fight between whole strings from their liberties and eyes.

What a string and its eye are worth in liberties is the attacker's moves less the owner's.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

from goeval.go.board import Colour, opponent
from goeval.proofs.grid import Grid, points_of
from goeval.proofs.rules import Game, Position
from goeval.proofs.search import Search

_LARGEST_EYE = 7
_STATES = 400_000  # for a whole proof


class _Side:
    """A string, with the `eye` that it alone encloses."""

    def __init__(
        self, game: Game, position: Position, colour: Colour, string: int, rival: int
    ) -> None:
        grid, other = game.grid, position.stones(opponent(colour))
        enclosed = grid.everywhere & ~string & ~grid.flood(game.closed | rival, ~string)
        eye = sum(part for part in grid.parts(enclosed) if part.bit_count() <= _LARGEST_EYE)
        self.eye, self.rim, size = eye, string & grid.beside(eye), eye.bit_count()
        self.own, self.intruders = eye & position.stones(colour), eye & other
        self.moves_first = position.mover == colour
        liberties = grid.beside(string) & game.empty(position) & ~eye
        self.around = liberties.bit_count()
        self.shared = (liberties & grid.beside(rival)).bit_count()
        self.outside = self.around - self.shared
        # Small eyes are all alike, and each big eye beats the size below it.
        self.rank = size if size > 3 else min(size, 1)
        # Of the eye, if it is a dead shape: 1, 2, 3, 5, 8, 12 or 17, less the stones in it.
        self.worth = (size * (size - 3) // 2 + 3 if size > 2 else size) - self.intruders.bit_count()
        # It can gain no liberty, and the opponent needs no approach move.
        fence = grid.flood(grid.beside(game.closed), other) | rival
        self.is_plain = (
            size <= _LARGEST_EYE
            and not liberties & ~grid.beside(fence)
            and not grid.beside(string | liberties) & ~(string | liberties | eye | fence)
        )

    def wins_by_formula(self, prey: "_Side") -> bool:
        """Shared liberties go to the better eye, and otherwise count against whoever attacks."""
        lead = self.outside + self.worth - prey.outside - prey.worth
        if self.rank > prey.rank:
            lead += self.shared
        elif self.shared:
            lead -= self.shared - (prey.rank == 0)  # with no eyes, the last one captures
        return lead + self.moves_first > 0


class _Terms(NamedTuple):
    """Whoever is to be shown to win takes no ko, so the answer holds for any ko threats."""

    rim: int  # the stones of the string that touch the eye
    points: int
    for_owner: bool
    owner_wins_by_lasting: bool


class _State(NamedTuple):
    terms: _Terms
    own: int
    intruders: int
    outside: int  # liberties, which the attacker may fill one at a time
    owners_turn: bool
    passes: int | None  # the owner wins by making so many more


class RaceCounter:
    """It reads the eyes out, and raises TooHardError once it has read too much."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._search = grid, Search(self._expand, _STATES)
        self._moves = cache(lambda *key: list(self._play(*key)))

    def winner(self, game: Game, position: Position, target: int, stake: int) -> Colour | None:
        """The capture of either string must end the game. Without a `stake` there is no race."""
        claim, empty = game.claim, game.empty(position)
        liberties = [game.grid.beside(string) & empty for string in (target, stake) if string]
        if min(map(int.bit_count, liberties)) < 2:  # a ko ban could matter
            return None
        defender = _Side(game, position, claim.defender, target, stake)
        if stake:
            attacker = _Side(game, position, claim.attacker, stake, target)
            fits = self._fits_the_formula(attacker, defender)
            wins = _Side.wins_by_formula if fits else self._wins_without_shared
            if wins(attacker, defender):
                return claim.attacker
            if wins(defender, attacker):
                return claim.defender
            if fits:
                return claim.holder
        elif self._dies(defender):
            return claim.attacker
        lives = self._wins(defender, defender.around, defender.moves_first, None, for_owner=True)
        return claim.defender if lives and claim.goal == "survival" else None

    def _fits_the_formula(self, *sides: _Side) -> bool:
        """Each eye must have its usual worth whoever starts, and down to the last liberty."""
        return all(side.is_plain and not side.own for side in sides) and all(
            self._is_worth_at_most(side, True, side.around + side.worth)
            and self._is_worth_at_least(side, side.around, side.around + side.worth)
            and (not side.shared or self._is_worth_at_least(side, 1, 1 + side.worth))
            for side in sides
        )

    def _wins_without_shared(self, side: _Side, prey: _Side) -> bool:
        """Does it capture first, even if it has to fill every shared liberty itself?"""
        for needed in count(max(prey.around, 1)) if self._dies(prey) else ():
            if not self._is_worth_at_least(side, side.outside, needed + prey.moves_first):
                break
            if self._is_worth_at_most(prey, prey.moves_first, needed):
                return True
        return False

    def _is_worth_at_least(self, side: _Side, outside: int, worth: int) -> bool:
        """Though the attacker starts."""
        return self._wins(side, outside, False, worth - 1, for_owner=True)

    def _is_worth_at_most(self, side: _Side, owner_first: bool, worth: int) -> bool:
        return self._wins(side, side.around, owner_first, worth + owner_first, for_owner=False)

    def _dies(self, side: _Side) -> bool:
        return side.is_plain and self._wins(side, side.around, side.moves_first, None, False)

    def _wins(
        self, side: _Side, outside: int, owner_first: bool, passes: int | None, for_owner: bool
    ) -> bool:
        # To win a race the owner needs its passes: answering for ever is not enough.
        lasting = not for_owner or passes is None
        terms = _Terms(side.rim, side.eye, for_owner, lasting)
        start = _State(terms, side.own, side.intruders, outside, owner_first, passes)
        return (self._search.lasts(start) == lasting) == for_owner

    def _liberties(self, terms: _Terms, own: int, intruders: int) -> int:
        string = self._grid.flood(terms.rim, terms.rim | own)
        return self._grid.beside(string) & terms.points & ~own & ~intruders

    def _expand(self, state: _State) -> bool | tuple[bool, Iterator[_State]]:
        terms, own, intruders, outside, owners_turn, passes = state
        free_passes = self._liberties(terms, own, intruders).bit_count() + outside - 1 + owners_turn
        if passes is not None and free_passes >= passes:
            return terms.owner_wins_by_lasting
        if free_passes < 1:
            return not terms.owner_wins_by_lasting

        def following() -> Iterator[_State]:
            if owners_turn:
                yield _State(terms, own, intruders, outside, False, passes and passes - 1)
            for mine, theirs in self._moves(terms, own, intruders, outside > 0, owners_turn):
                yield _State(terms, mine, theirs, outside, not owners_turn, passes)
            if outside and not owners_turn:
                yield _State(terms, own, intruders, outside - 1, True, passes)

        return owners_turn == terms.owner_wins_by_lasting, following()

    def _play(
        self, terms: _Terms, own: int, intruders: int, has_outside: bool, owners_turn: bool
    ) -> Iterator[tuple[int, int]]:
        """The stones in the eye after each move there, central moves first."""
        grid, empty = self._grid, terms.points & ~own & ~intruders
        string = grid.flood(terms.rim, terms.rim | own)
        space = terms.points & ~own
        for point in sorted(points_of(empty), key=lambda p: -(grid.beside(p) & space).bit_count()):
            if not owners_turn:
                taken = grid.captures(intruders, own & ~string, empty, point)
                is_barred = taken and not terms.for_owner and grid.is_ko(own | string, point, taken)
                if taken is not None and not is_barred:
                    yield own & ~taken, intruders | point
                continue
            taken = grid.captures(own, intruders, empty, point)
            if not taken and grid.beside(point) & string:
                taken = 0 if has_outside or self._liberties(terms, own | point, intruders) else None
            if taken is not None and not (terms.for_owner and grid.is_ko(intruders, point, taken)):
                yield own | point, intruders & ~taken
