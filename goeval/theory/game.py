"""What a turn-based game must say about itself for the solvers to work on it."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from goeval.errors import GoevalError
from goeval.theory.numbers import Number, NumberLike, brief, distribution, number

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move", bound=Hashable)


class UnsolvableGameError(GoevalError):
    """A game that the chosen algorithm cannot handle. The message says why, and what can."""


@dataclass(frozen=True, slots=True, init=False)
class Choice(Generic[Move]):
    """`player`, counted from 0, picks one of `moves`. Of equally good moves the first is played."""

    player: int
    moves: tuple[Move, ...]

    def __init__(self, player: int, moves: Iterable[Move]) -> None:
        if not isinstance(player, int) or player < 0:
            raise GoevalError(f"players are numbered from 0, so {brief(player)} is not one")
        object.__setattr__(self, "player", player)
        try:
            object.__setattr__(self, "moves", tuple(moves))
            hash(self.moves)
        except TypeError as error:
            raise GoevalError(f"a Choice takes a list of hashable moves: {error}") from error
        if not self.moves:
            raise GoevalError("a Choice needs a move; return End when the game is over")


@dataclass(frozen=True, slots=True, init=False)
class Chance(Generic[Move]):
    """Chance picks a move: `Chance({"heads": "1/2", "tails": "1/2"})`."""

    moves: tuple[Move, ...]
    probabilities: tuple[Number, ...]

    def __init__(self, probabilities: Mapping[Move, NumberLike]) -> None:
        if not isinstance(probabilities, Mapping):
            raise GoevalError(f"Chance takes {{move: probability}}, not {brief(probabilities)}")
        object.__setattr__(self, "moves", tuple(probabilities))
        object.__setattr__(self, "probabilities", distribution(probabilities.values()))


@dataclass(frozen=True, slots=True, init=False)
class End:
    """The game is over, with a payoff for each player: `End(1, -1)`."""

    payoffs: tuple[Number, ...]

    def __init__(self, *payoffs: NumberLike) -> None:
        if not payoffs:
            raise GoevalError("an End needs a payoff for each player")
        object.__setattr__(self, "payoffs", tuple([number(x, "a payoff") for x in payoffs]))


Node = Choice[Move] | Chance[Move] | End


class Game(Protocol[State, Move]):
    """A turn-based game of perfect information. Any class with these three methods is one.

    Moves and states are immutable and hashable, and a state is never None. Equal states are solved
    once, so a state must hold all that matters for the rest of the game, and best no more.
    """

    def start(self) -> State:
        """The state in which the game begins."""

    def node(self, state: State, /) -> Node[Move]:
        """What happens in `state`: a Choice, a Chance or an End."""

    def play(self, state: State, move: Move, /) -> State:
        """The state after `move`, which is one of the node's moves."""
