"""The commands that choose moves and keep time."""

from __future__ import annotations

import time
from dataclasses import replace
from typing import TYPE_CHECKING

from goeval._core.board import cells
from goeval.errors import GoevalError
from goeval.go.board import Colour, parse_colour
from goeval.go.budget import Budget
from goeval.gtp.command import Commands
from goeval.gtp.game import Game
from goeval.gtp.protocol import real_number, whole_number
from goeval.gtp.timing import GameClock

if TYPE_CHECKING:
    from goeval.play.player import Player

commands = Commands()

_NUMBERS = {"none": 0, "absolute": 1, "byoyomi": 3, "canadian": 3}  # that each system of KGS takes


def move_budget(game: Game, colour: Colour) -> Budget:
    limits = game.limits
    if clock := game.clocks.get(colour):
        allowed = clock.allowance(cells(game.board).count(0))
        return limits.anew(min(limits.time or allowed, allowed))
    return limits.anew()


def new_player(
    game: Game,
    colour: Colour,
    budget: Budget,
    *,
    is_played: bool = False,
    cleans_up: bool = False,
) -> Player:
    from goeval.play.player import Player  # NumPy is too slow for start-up

    # By area a clean-up costs nothing, and settles any dispute.
    cleans_up |= is_played and not game.rules.counts_territory
    context, earlier, person = game.context, game.search, game.person if is_played else None
    player = Player(
        game.board, colour, context, budget, earlier=earlier, cleans_up=cleans_up, person=person
    )
    game.search = player.search
    return player


def choice_of(game: Game, player: Player) -> str:
    return "resign" if game.may_resign and player.is_lost else player.move.replace("PASS", "pass")


def make_move(game: Game, colour: Colour, move: str, started: float) -> str:
    if move != "resign":
        game.board.play(colour, move)
    if colour in game.clocks:
        game.clocks[colour] = game.clocks[colour].after_move(time.monotonic() - started)
    return move


def _choose(game: Game, colour: Colour, cleans_up: bool = False) -> str:
    budget = move_budget(game, colour)
    player = new_player(game, colour, budget, is_played=True, cleans_up=cleans_up)
    player.think()
    return choice_of(game, player)


@commands.add("reg_genmove", "goeval-reg_genmove", menu="plist/Move/goeval-reg_genmove %m")
def reg_genmove(game: Game, colour: str) -> str:
    return _choose(game, parse_colour(colour))


@commands.add("genmove", "goeval-genmove")
def genmove(game: Game, colour: str) -> str:
    mover, started = parse_colour(colour), time.monotonic()
    return make_move(game, mover, _choose(game, mover), started)


@commands.add("kgs-genmove_cleanup", "goeval-kgs-genmove_cleanup")
def genmove_cleanup(game: Game, colour: str) -> str:
    """After a dispute, whatever is left on the board counts as alive."""
    mover, started = parse_colour(colour), time.monotonic()
    return make_move(game, mover, _choose(game, mover, cleans_up=True), started)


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
