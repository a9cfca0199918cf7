"""`goeval games chaos`."""

from itertools import groupby
from pathlib import Path

from typer import Option

from goeval.cli.games.common import DOT, encode, print_json, print_table, show
from goeval.cli.games.lottery import CURVES, parse_utility
from goeval.cli.options import JSON
from goeval.errors import GoevalError
from goeval.files import write_output
from goeval.games.chaos import UTILITIES, Chaos, Duel
from goeval.theory import backward_induction, normalise, to_dot
from goeval.theory.numbers import divide
from goeval.theory.utility import Utility

_PLAYERS = ("caster", "opponent")
_NAMES = ", ".join(UTILITIES)
_MOST_LIVES = 50_000  # in all; the game has about six states for each


def chaos(
    lives: tuple[int, int] = Option(
        (20, 20), metavar="A B", help="The caster's lives and the opponent's."
    ),
    utility: str = Option(
        "linear", help=f"What a share of the lives is worth: {_NAMES}, {CURVES}."
    ),
    opponent_utility: str | None = Option(
        None, help="The opponent's utility, if it is of another kind."
    ),
    dot: Path | None = DOT,
    as_json: bool = JSON,
) -> None:
    """The Game of Chaos: flip a coin for lives, at stakes that double."""
    game = Chaos(*lives)
    if sum(lives) > _MOST_LIVES:
        raise GoevalError(f"the players can have at most {_MOST_LIVES:,} lives between them")
    utilities = game.utilities(_utility(utility), _utility(opponent_utility or utility))
    solution = backward_induction(game, utilities=utilities)
    value, opponent_value = solution.values()
    gain = value - utilities[0](divide(lives[0], sum(lives)))
    decisions = sorted(
        (duel.stake, duel.winner, duel, solution.best_moves(duel)[0])
        for duel in solution.graph.states
        if duel.winner is not None
    )
    if dot:
        write_output(dot, to_dot(solution).encode())
    if as_json:
        print_json(
            value=encode(value),
            gain=encode(gain),
            opponent_value=encode(opponent_value),
            decisions=[
                {"lives": duel.lives, "stake": stake, "player": _PLAYERS[player], "move": move}
                for stake, player, duel, move in decisions
            ],
        )
        return
    print_table(
        ["Caster's value", show(value)],
        ["Gain over not casting", show(gain)],
        ["Opponent's value", show(opponent_value)],
    )
    if decisions:
        print()
        runs = groupby(decisions, key=lambda decision: (*decision[:2], decision[3]))
        print_table(
            ["Next stake", "Flip won by", "At lives", "Should"],
            *[
                [str(stake), _PLAYERS[player], _span([decision[2] for decision in run]), move]
                for (stake, player, move), run in runs
            ],
        )


def _utility(text: str) -> str | Utility:
    if text in UTILITIES:
        return text
    curve = parse_utility(text, _NAMES)
    # These two families do not run from 0 to 1 of themselves. Log is taken of 1 + the share.
    if text == "log":
        rescaled = normalise(curve, worst=1, best=2)
        return lambda share: rescaled(1 + share)
    return normalise(curve, worst=0, best=1) if text.startswith("exponential") else curve


def _span(duels: list[Duel]) -> str:
    first, last = ("{}–{}".format(*duel.lives) for duel in (duels[0], duels[-1]))
    return first if first == last else f"{first} to {last}"
