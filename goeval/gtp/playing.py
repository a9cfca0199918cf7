"""The commands that play a game: they choose moves, keep time and count."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from goeval._core.board import cells
from goeval.errors import GoevalError
from goeval.go.board import Colour, parse_colour
from goeval.go.budget import Budget
from goeval.gtp.command import Commands
from goeval.gtp.game import Game
from goeval.gtp.protocol import real_number, whole_number
from goeval.gtp.timing import GameClock
from goeval.rules import parse_rules

if TYPE_CHECKING:
    from goeval.play.player import Player
    from goeval.status.scoring import Score

commands = Commands()

_NUMBERS = {"none": 0, "absolute": 1, "byoyomi": 3, "canadian": 3}  # that each system of KGS takes
_STATUSES = ("alive", "dead", "seki", "black_territory", "white_territory", "dame")


def move_budget(game: Game, colour: Colour) -> Budget:
    limits = game.limits
    if clock := game.clocks.get(colour):
        allowed = clock.allowance(cells(game.board).count(0))
        return limits.anew(min(limits.time or allowed, allowed))
    return limits.anew()


def new_player(game: Game, colour: Colour, budget: Budget, **style: Any) -> Player:
    from goeval.play.player import Player  # NumPy is too slow for start-up

    player = Player(game.board, colour, game.context, budget, earlier=game.search, **style)
    game.search = player.search
    return player


class Turn:
    """A move of goeval's, on the clock."""

    def __init__(self, game: Game, colour: Colour, cleans_up: bool = False) -> None:
        self._game, self._colour, self._started = game, colour, time.monotonic()
        # By area a clean-up costs nothing, and settles any dispute.
        cleans_up |= not game.rules.counts_territory
        budget = move_budget(game, colour)
        self.player = new_player(game, colour, budget, cleans_up=cleans_up, person=game.person)

    def choice(self) -> str:
        resigns = self._game.may_resign and self.player.is_lost
        return "resign" if resigns else self.player.move.replace("PASS", "pass")

    def play(self) -> str:
        game, colour = self._game, self._colour
        if (move := self.choice()) != "resign":
            game.board.play(colour, move)
        if colour in game.clocks:
            game.clocks[colour] = game.clocks[colour].after_move(time.monotonic() - self._started)
        return move


def _thought_out(game: Game, colour: str, cleans_up: bool = False) -> Turn:
    turn = Turn(game, parse_colour(colour), cleans_up)
    turn.player.think()
    return turn


@commands.add("reg_genmove", "goeval-reg_genmove", menu="plist/Move/goeval-reg_genmove %m")
def reg_genmove(game: Game, colour: str) -> str:
    return _thought_out(game, colour).choice()


@commands.add("genmove", "goeval-genmove")
def genmove(game: Game, colour: str) -> str:
    return _thought_out(game, colour).play()


@commands.add("kgs-genmove_cleanup", "goeval-kgs-genmove_cleanup")
def genmove_cleanup(game: Game, colour: str) -> str:
    """After a dispute, whatever is left on the board counts as alive."""
    return _thought_out(game, colour, cleans_up=True).play()


@commands.add("time_settings")
def time_settings(game: Game, main: str, period: str, stones: str) -> None:
    seconds, overtime, count = real_number(main), real_number(period), whole_number(stones)
    # GTP's way to say "no limit" is overtime without stones. Some clients send three zeros.
    if not count and (overtime or not seconds):
        game.clocks = {}
    else:
        clock = GameClock(seconds, overtime, count if overtime else 0, left=seconds)
        game.clocks = {"b": clock, "w": clock}


@commands.add("kgs-time_settings")
def kgs_time_settings(game: Game, system: str, *number: str) -> None:
    if _NUMBERS.get(system) != len(number):
        raise GoevalError(
            "syntax error: use none, absolute MAIN, byoyomi MAIN PERIOD PERIODS "
            "or canadian MAIN PERIOD STONES"
        )
    main, period, count = (*number, "0", "0", "0")[:3]
    time_settings(game, main, period if whole_number(count) else "0", count)
    if system == "byoyomi":
        game.clocks = {
            colour: replace(clock, period_stones=min(clock.period_stones, 1), has_periods=True)
            for colour, clock in game.clocks.items()
        }


@commands.add("time_left")
def time_left(game: Game, colour: str, seconds: str, stones: str) -> None:
    player, left, count = parse_colour(colour), real_number(seconds), whole_number(stones)
    clock = game.clocks.get(player) or GameClock(left, 0, 0, left)
    game.clocks[player] = replace(clock, left=left, stones=count)


@commands.add("kgs-rules", "kata-set-rules")
def set_rules(game: Game, rules: str, *more: str) -> None:
    """By name, or as KataGo's JSON object."""
    game.set_rules = parse_rules(" ".join([rules, *more]))
    game.recorded_rules = None


def _score(game: Game) -> Score:
    from goeval.status.scoring import score_board  # NumPy is too slow for start-up

    return score_board(game.board, game.terms, game.estimator, game.limits.anew())


@commands.add("final_score", "goeval-final_score", menu="string/Score/goeval-final_score")
def final_score(game: Game) -> str:
    return _score(game).result


@commands.add(
    "final_status_list",
    "goeval-final_status_list",
    menu="plist/Dead stones/goeval-final_status_list dead",
)
def final_status_list(game: Game, status: str) -> str:
    if (wanted := status.lower()) not in _STATUSES:
        raise GoevalError(f"syntax error: {status!r:.40} is no status: use {', '.join(_STATUSES)}")
    found = _score(game)
    if wanted == "dame":
        return " ".join(found.dame)
    if wanted.endswith("territory"):
        points = found.territory["b" if wanted == "black_territory" else "w"]
        return " ".join(point for point in points if not game.board[point])
    statuses = dict.fromkeys(found.dead, "dead") | dict.fromkeys(found.seki, "seki")
    strings = (string.stones for string in game.board.strings())
    return "\n".join(" ".join(s) for s in strings if statuses.get(s[0], "alive") == wanted)
