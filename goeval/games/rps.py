"""Rock-paper-scissors: the matrix game, players that model each other, and matches."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice
from random import Random
from typing import NamedTuple, Protocol

from goeval.errors import GoevalError
from goeval.theory import MatrixGame
from goeval.theory.numbers import Number, NumberLike, brief, distribution, whole_number

MOVES = ("rock", "paper", "scissors")
GAME = MatrixGame([[0, -1, 1], [1, 0, -1], [-1, 1, 0]], rows=MOVES, columns=MOVES)


class Player(Protocol):
    """A way of playing. It serves equally as a model of how someone else plays."""

    def mix(self) -> Sequence[Number]:
        """The probabilities of rock, paper and scissors in the next round."""

    def observe(self, own: str, other: str, /) -> None:
        """Hears what this player and the other one played."""


class Fixed:
    """Plays the same mix, or the same named move, whatever happens; by default the equilibrium."""

    def __init__(self, mix: Sequence[NumberLike] | str | None = None) -> None:
        if mix is None:
            mix = GAME.solve().row
        elif isinstance(mix, str):
            if mix not in MOVES:
                raise GoevalError(f"the moves are rock, paper and scissors, not {brief(mix)}")
            mix = _evenly([mix])
        self._mix = _checked(mix)

    def mix(self) -> Sequence[Number]:
        return self._mix

    def observe(self, own: str, other: str) -> None:
        pass


class Avenger:
    """Opens with rock and, after a loss, plays what beats the move that beat him; else repeats."""

    def __init__(self) -> None:
        self._next = "rock"

    def mix(self) -> Sequence[Number]:
        return _evenly([self._next])

    def observe(self, own: str, other: str) -> None:
        self._next = GAME.best_responses(column=other)[0] if _payoff(own, other) < 0 else own


class Markov:
    """The model that someone follows the last `order` rounds as they have followed them before."""

    def __init__(self, order: int = 1) -> None:
        self._order = whole_number(order, "the order", 0)
        self._recent: tuple[tuple[str, str], ...] = ()
        self._counts: dict[object, list[int]] = defaultdict(lambda: [0, 0, 0])

    def mix(self) -> Sequence[Number]:
        counts = self._counts[self._recent]
        total = sum(counts)
        return [Fraction(count, total) for count in counts] if total else _evenly(MOVES)

    def observe(self, own: str, other: str) -> None:
        self._counts[self._recent][MOVES.index(own)] += 1
        self._recent = (*self._recent, (own, other))[-self._order :] if self._order else ()


class Frequencies(Markov):
    """The model that someone plays each move as often as they have so far."""

    def __init__(self) -> None:
        super().__init__(0)


class BestResponse:
    """Takes the other player to be `model`, and picks evenly among the best replies to that."""

    def __init__(self, model: Player) -> None:
        self._model = model

    def mix(self) -> Sequence[Number]:
        return _best_replies(tuple(self._model.mix()))

    def observe(self, own: str, other: str) -> None:
        self._model.observe(other, own)


class Round(NamedTuple):
    """The two moves, and what the first player won: 1, 0 or −1."""

    first: str
    second: str
    payoff: int


def match(first: Player, second: Player, *, rounds: int, seed: int = 0) -> Iterator[Round]:
    """Plays round by round. Players learn as they go, so use new ones for a fresh start."""
    if first is second:
        raise GoevalError("a match needs two players, not the same one twice")
    return islice(_rounds(first, second, Random(seed)), whole_number(rounds, "the rounds", 1))


def _rounds(first: Player, second: Player, random: Random) -> Iterator[Round]:
    while True:
        a, b = (
            random.choices(MOVES, [float(p) for p in _checked(player.mix())])[0]
            for player in (first, second)
        )
        first.observe(a, b)
        second.observe(b, a)
        yield Round(a, b, _payoff(a, b))


def _checked(mix: Sequence[NumberLike]) -> tuple[Number, ...]:
    if len(mix) != len(MOVES):
        raise GoevalError(
            f"a mix has 3 probabilities, for rock, paper and scissors, not {len(mix)}"
        )
    return distribution(mix)


def _evenly(moves: Sequence[str]) -> tuple[Number, ...]:
    return tuple(Fraction(move in moves, len(moves)) for move in MOVES)


@lru_cache(maxsize=64)
def _best_replies(mix: tuple[Number, ...]) -> tuple[Number, ...]:
    return _evenly(GAME.best_responses(column=mix))


def _payoff(own: str, other: str) -> int:
    return int(GAME.payoffs[MOVES.index(own)][MOVES.index(other)])
