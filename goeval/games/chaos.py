"""The Game of Chaos, a card from Magic: The Gathering, as P. and E. van Emde Boas analysed it."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from goeval.errors import GoevalError
from goeval.theory import Chance, Choice, End, power_utility
from goeval.theory.numbers import Number, brief, probability, whole_number
from goeval.theory.utility import Utility, utility_of

_FLIP = Chance({"caster wins": "1/2", "opponent wins": "1/2"})

# What a share of the lives is worth, if the flipping stops early, to the caster and the opponent.
UTILITIES: dict[str, tuple[Utility, Utility]] = {
    "linear": (lambda share: share,) * 2,
    "win-is-all": (lambda _: Fraction(1, 2),) * 2,
    "last-stand": (lambda _: 0, lambda _: 1),
    "convex": (power_utility(2),) * 2,
    "concave": (lambda share: 1 - (1 - share) ** 2,) * 2,
}


class Duel(NamedTuple):
    """A state of the game."""

    lives: tuple[int, int]
    """The caster's, then the opponent's."""
    stake: int
    """What the next flip is for; 0 once the flipping is over."""
    winner: int | None
    """The player who won the last flip and has yet to decide."""

    def __str__(self) -> str:
        return f"{self.lives[0]}–{self.lives[1]}" + (f", stake {self.stake}" if self.stake else "")


class Chaos:
    """The caster, player 0, flips a fair coin for one life, which the loser pays to the winner.

    The winner of a flip may "stop", or "flip" again at double the stake. Whoever runs out of lives
    loses the duel. The payoffs are each player's share of all the lives.
    """

    def __init__(self, caster: int, opponent: int) -> None:
        self.lives = (
            whole_number(caster, "the caster's lives", 1),
            whole_number(opponent, "the opponent's lives", 1),
        )

    def start(self) -> Duel:
        return Duel(self.lives, 1, None)

    def node(self, duel: Duel) -> Choice[str] | Chance[str] | End:
        if not duel.stake:
            return End(*(Fraction(lives, sum(duel.lives)) for lives in duel.lives))
        # "stop" comes first, so that a player with nothing to gain stops.
        return _FLIP if duel.winner is None else Choice(duel.winner, ("stop", "flip"))

    def play(self, duel: Duel, move: str) -> Duel:
        if move in ("stop", "flip"):
            return Duel(duel.lives, duel.stake if move == "flip" else 0, None)
        winner = _FLIP.moves.index(move)
        paid = min(duel.stake, duel.lives[1 - winner]) * (-1 if winner else 1)
        lives = duel.lives[0] + paid, duel.lives[1] - paid
        return Duel(lives, 2 * duel.stake, winner) if all(lives) else Duel(lives, 0, None)

    @staticmethod
    def utilities(
        caster: str | Utility, opponent: str | Utility | None = None
    ) -> tuple[Callable[[Number], Number], ...]:
        """Utilities for `backward_induction`; by default the opponent's is the caster's kind.

        A duel won is worth 1 and a duel lost 0. Any other share of the lives is worth what the
        player's function says, or the kind named: linear, win-is-all, last-stand, convex, concave.
        """
        return _utility(caster, 0), _utility(caster if opponent is None else opponent, 1)


def _utility(given: str | Utility, player: int) -> Callable[[Number], Number]:
    if isinstance(given, str) and given not in UTILITIES:
        raise GoevalError(f"no utility is named {brief(given)}; use {', '.join(UTILITIES)}")
    early = UTILITIES[given][player] if isinstance(given, str) else given

    def utility(share: Number) -> Number:
        if share in (0, 1):
            return share
        return probability(utility_of(early, share), f"the utility of {brief(share)} of the lives")

    return utility
