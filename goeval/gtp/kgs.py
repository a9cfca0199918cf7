"""What kgsGtp adds for a robot on KGS."""

from dataclasses import replace

from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, parse_colour
from goeval.gtp import counting, playing
from goeval.gtp.command import Commands
from goeval.gtp.game import Game
from goeval.gtp.protocol import whole_number

commands = Commands()

_NUMBERS = {"none": 0, "absolute": 1, "byoyomi": 3, "canadian": 3}
_LARGEST_NAKADE = 6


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
    player = parse_colour(colour)
    move = playing.genmove(game, player)
    if move != "pass":
        return move
    dead = counting.final_status_list(game, "dead").split()
    game.board.undo()
    move = _capturing_move(game.board, player, [s for s in dead if game.board[s] != player])
    game.board.play(player, move)
    return move


def _capturing_move(board: Board, player: Colour, dead: list[str]) -> str:
    """The safest liberty of a dead string. Only a few stones may be put in atari, as a throw-in."""
    ranked = []
    for liberty in dict.fromkeys(p for stone in dead for p in board.string(stone).liberties):
        if board.is_legal(player, liberty):
            after = board.copy()
            after.play(player, liberty)
            string = after.string(liberty)
            if len(string.liberties) > 1 or len(string.stones) <= _LARGEST_NAKADE:
                ranked.append((after.captures[player], len(string.liberties), liberty))
    return max(ranked)[-1] if ranked else "pass"
