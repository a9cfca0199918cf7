"""What a string and its eye are worth in liberties: the attacker's moves less the owner's."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from goeval.proofs.grid import Grid, points_of
from goeval.proofs.search import NodeLimit, Search

_STATES = 400_000  # for a whole proof


class Eye(NamedTuple):
    string: int
    points: int  # enclosed by the string alone
    own: int  # the stones on them
    intruders: int


class _Terms(NamedTuple):
    """Whoever is to be shown to win takes no ko, so the answer holds for any ko threats."""

    rim: int  # the stones of the string that touch the eye
    points: int
    for_owner: bool
    owner_wins_by_lasting: bool


class _State(NamedTuple):
    own: int
    intruders: int
    outside: int  # liberties, which the attacker may fill one at a time
    owners_turn: bool
    passes: int | None  # the owner wins by making so many more


class Eyes:
    """Answers by reading, and raises TooHardError once it has read too much."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._limit = grid, NodeLimit(_STATES)
        self._searches: dict[_Terms, Search[_State]] = {}
        self._moves: dict[tuple[_Terms, int, int, bool, bool], list[tuple[int, int]]] = {}

    def is_worth_at_least(self, eye: Eye, outside: int, owner_first: bool, worth: int) -> bool:
        return self._wins(eye, outside, owner_first, worth - 1 + owner_first, for_owner=True)

    def is_worth_at_most(self, eye: Eye, outside: int, owner_first: bool, worth: int) -> bool:
        return self._wins(eye, outside, owner_first, worth + owner_first, for_owner=False)

    def lives(self, eye: Eye, outside: int, owner_first: bool) -> bool:
        """With two eyes or in seki."""
        return self._wins(eye, outside, owner_first, None, for_owner=True)

    def dies(self, eye: Eye, outside: int, owner_first: bool) -> bool:
        return self._wins(eye, outside, owner_first, None, for_owner=False)

    def _wins(
        self, eye: Eye, outside: int, owner_first: bool, passes: int | None, *, for_owner: bool
    ) -> bool:
        # To win a race the owner needs its passes: answering for ever is not enough.
        lasting = not for_owner or passes is None
        terms = _Terms(eye.string & self._grid.beside(eye.points), eye.points, for_owner, lasting)
        if terms not in self._searches:
            self._searches[terms] = Search(partial(self._expand, terms), self._limit)
        start = _State(eye.own, eye.intruders, outside, owner_first, passes)
        return (self._searches[terms].lasts(start) == lasting) == for_owner

    def _liberties(self, terms: _Terms, own: int, intruders: int) -> int:
        string = self._grid.flood(terms.rim, terms.rim | own)
        return self._grid.beside(string) & terms.points & ~own & ~intruders

    def _expand(self, terms: _Terms, state: _State) -> bool | tuple[bool, Iterator[_State]]:
        liberties = self._liberties(terms, state.own, state.intruders).bit_count() + state.outside
        free_passes = liberties - 1 + state.owners_turn
        if state.passes is not None and free_passes >= state.passes:
            return terms.owner_wins_by_lasting
        if free_passes < 1:
            return not terms.owner_wins_by_lasting
        return state.owners_turn == terms.owner_wins_by_lasting, self._following(terms, state)

    def _following(self, terms: _Terms, state: _State) -> Iterator[_State]:
        own, intruders, outside, owners_turn, passes = state
        if owners_turn:
            yield _State(own, intruders, outside, False, passes and passes - 1)
        key = terms, own, intruders, outside > 0, owners_turn
        if key not in self._moves:
            self._moves[key] = list(self._play(*key))
        for stones in self._moves[key]:
            yield _State(*stones, outside, not owners_turn, passes)
        if outside and not owners_turn:
            yield _State(own, intruders, outside - 1, True, passes)

    def _play(
        self, terms: _Terms, own: int, intruders: int, has_outside: bool, owners_turn: bool
    ) -> Iterator[tuple[int, int]]:
        """The stones in the eye after each move there, central moves first."""
        grid, empty = self._grid, terms.points & ~own & ~intruders
        string = grid.flood(terms.rim, terms.rim | own)
        space = terms.points & ~own
        for point in sorted(points_of(empty), key=lambda p: -(grid.beside(p) & space).bit_count()):
            if owners_turn:
                taken = grid.captures(own, intruders, empty, point)
                if not taken and grid.beside(point) & string:
                    is_legal = has_outside or self._liberties(terms, own | point, intruders)
                    taken = 0 if is_legal else None
            else:
                taken = grid.captures(intruders, own & ~string, empty, point)
            other = intruders if owners_turn else own | string
            if taken is None or (
                owners_turn == terms.for_owner and grid.is_ko(other, point, taken)
            ):
                continue
            if owners_turn:
                yield own | point, intruders & ~taken
            else:
                yield own & ~taken, intruders | point
