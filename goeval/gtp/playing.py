"""The commands that choose moves and keep time."""

import time
from dataclasses import replace

from goeval._core.board import cells
from goeval.go.board import parse_colour
from goeval.go.player import choose_move
from goeval.gtp.command import Commands
from goeval.gtp.game import Game
from goeval.gtp.protocol import real_number, whole_number
from goeval.gtp.timing import GameClock

commands = Commands()


@commands.add("reg_genmove", "goeval-reg_genmove", menu="plist/Move/goeval-reg_genmove %m")
def reg_genmove(game: Game, colour: str) -> str:
    seconds = game.limits.seconds
    if clock := game.clocks.get(parse_colour(colour)):
        allowed = clock.allowance(cells(game.board).count(0))
        seconds = min(seconds or allowed, allowed)
    move = choose_move(game.board, colour, seconds, game.limits.nodes)
    return "pass" if move == "PASS" else move


@commands.add("genmove", "goeval-genmove")
def genmove(game: Game, colour: str) -> str:
    player, start = parse_colour(colour), time.monotonic()
    move = reg_genmove(game, player)
    game.board.play(player, move)
    if player in game.clocks:
        game.clocks[player] = game.clocks[player].after_move(time.monotonic() - start)
    return move


@commands.add("time_settings")
def time_settings(game: Game, main: str, period: str, stones: str) -> None:
    seconds, overtime, count = real_number(main), real_number(period), whole_number(stones)
    # GTP's way to say "no limit" is overtime without stones. Some clients send three zeros.
    if not count and (overtime or not seconds):
        game.clocks = {}
    else:
        clock = GameClock(seconds, overtime, count if overtime else 0, left=seconds)
        game.clocks = {"b": clock, "w": clock}


@commands.add("time_left")
def time_left(game: Game, colour: str, seconds: str, stones: str) -> None:
    player, left, count = parse_colour(colour), real_number(seconds), whole_number(stones)
    clock = game.clocks.get(player) or GameClock(left, 0, 0, left)
    game.clocks[player] = replace(clock, left=left, stones=count)
