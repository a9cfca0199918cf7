"""What kgsGtp adds for a robot on KGS."""

from dataclasses import replace

from goeval.errors import GoevalError
from goeval.gtp import playing
from goeval.gtp.command import Commands
from goeval.gtp.game import Game
from goeval.gtp.protocol import whole_number

commands = Commands()

_NUMBERS = {"none": 0, "absolute": 1, "byoyomi": 3, "canadian": 3}


@commands.add("kgs-time_settings")
def time_settings(game: Game, system: str, *number: str) -> None:
    if _NUMBERS.get(system) != len(number):
        raise GoevalError(
            "syntax error: use none, absolute MAIN, byoyomi MAIN PERIOD PERIODS "
            "or canadian MAIN PERIOD STONES"
        )
    main, period, count = (*number, "0", "0", "0")[:3]
    playing.time_settings(game, main, period if whole_number(count) else "0", count)
    if system == "byoyomi":
        game.clocks = {
            colour: replace(clock, period_stones=min(clock.period_stones, 1), has_periods=True)
            for colour, clock in game.clocks.items()
        }


@commands.add("kgs-genmove_cleanup", "goeval-kgs-genmove_cleanup")
def genmove_cleanup(game: Game, colour: str) -> str:
    """After a dispute, whatever is left on the board counts as alive."""
    return playing.play_move(game, colour, cleans_up=True)
