"""`goeval games rps`."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction

from typer import Option

from goeval.cli.games.common import ask, dialogue, encode, print_json, print_table, show
from goeval.cli.options import JSON, option
from goeval.errors import GoevalError
from goeval.games import rps as game
from goeval.games.rps import GAME, MOVES, Player, Round
from goeval.theory.numbers import Number, brief

_MODELS: dict[str, Callable[[], Player]] = {"frequencies": game.Frequencies, "markov": game.Markov}
_PLAYERS = (
    "equilibrium, rock, paper, scissors, a mix such as .5,.3,.2, avenger, frequencies, markov, "
    "or beat:PLAYER"
)
_MOST_ROUNDS = 100_000
_MOST_LEVELS = 9


def rps(
    mix: tuple[str, str, str] | None = option(
        "R P S", "Show what this mix earns against each move."
    ),
    match: tuple[str, str] | None = option("A B", f"Play a match between two of: {_PLAYERS}."),
    play: str | None = option("PLAYER", "Play against this player yourself."),
    rounds: int = Option(1000, help="The length of a match."),
    seed: int = Option(0, help="The same seed gives the same match."),
    as_json: bool = JSON,
) -> None:
    """Rock-paper-scissors: the equilibrium, mixes, and matches with opponent models."""
    if sum(option is not None for option in (mix, match, play)) > 1:
        raise GoevalError("give only one of --mix, --match and --play")
    if not 1 <= rounds <= _MOST_ROUNDS:
        raise GoevalError(f"--rounds must be from 1 to {_MOST_ROUNDS:,}, not {rounds}")
    if match:
        first, second = map(_player, match)
        _report(list(game.match(first, second, rounds=rounds, seed=seed)), match[0], as_json)
    elif play is not None:
        played: list[Round] = []
        with dialogue(as_json), suppress(EOFError):
            played += game.match(_User(), _player(play), rounds=rounds, seed=seed)
        _report(played, "you", as_json)
    else:
        _describe(game.Fixed(mix).mix(), as_json)


def _player(text: str) -> Player:
    if text.count("beat:") > _MOST_LEVELS:
        raise GoevalError(f"beat: can be repeated at most {_MOST_LEVELS} times")
    if text.startswith("beat:"):
        return game.BestResponse(_player(text.removeprefix("beat:")))
    if text in _MODELS:
        return game.BestResponse(_MODELS[text]())
    if text == "avenger":
        return game.Avenger()
    if text == "equilibrium":
        return game.Fixed()
    if text in MOVES:
        return game.Fixed(text)
    if "," in text:
        return game.Fixed(text.split(","))
    raise GoevalError(f"{brief(text)} is not a player: use {_PLAYERS}")


def _describe(mix: Sequence[Number], as_json: bool) -> None:
    earnings = {move: GAME.payoff(mix, move) for move in MOVES}
    value, exploitability = min(earnings.values()), GAME.exploitability(row=mix)
    if as_json:
        print_json(
            value=encode(value),
            mix=[encode(p) for p in mix],
            against={move: encode(earned) for move, earned in earnings.items()},
            best_responses=GAME.best_responses(row=mix),
        )
        return
    print_table(
        ["Move", "Probability", "The mix earns against it"],
        *[[move, show(p), show(earnings[move])] for move, p in zip(MOVES, mix, strict=True)],
    )
    if exploitability:
        print(f"\nValue {show(value)} against {' or '.join(GAME.best_responses(row=mix))}")
    else:
        print(f"\nValue {show(value)}: this is the equilibrium, which nobody can exploit.")


class _User:
    def mix(self) -> Sequence[Number]:
        moves = {move[:letters]: move for move in MOVES for letters in range(1, len(move) + 1)}
        return game.Fixed(ask("Rock, paper or scissors (r, p, s)", moves)).mix()

    def observe(self, own: str, other: str) -> None:
        verdict = ("a draw", "you win", "you lose")[int(GAME.payoff(own, other))]
        print(f"{own.capitalize()} against {other}: {verdict}.")


def _report(played: list[Round], name: str, as_json: bool) -> None:
    tally = Counter(one.payoff for one in played)
    wins, draws, losses = tally[1], tally[0], tally[-1]
    mean = Fraction(wins - losses, len(played) or 1)
    if as_json:
        print_json(value=encode(mean), wins=wins, draws=draws, losses=losses)
    else:
        print(f"Of {len(played)} rounds, {name} won {wins}, drew {draws} and lost {losses}.")
        print(f"Value per round: {show(mean)}")
