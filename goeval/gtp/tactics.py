"""GNU Go's `attack` and `defend`: can one string be caught, or saved?"""

from goeval._core.board import stone_of, vertex_of
from goeval._core.reading import read_capture
from goeval.gtp.command import Commands
from goeval.gtp.game import Game

commands = Commands()


@commands.add("attack", "goeval-attack", menu="pstring/Attack string/goeval-attack %p")
def attack(game: Game, vertex: str) -> str:
    return _reply(game, vertex, attacking=True)


@commands.add("defend", "goeval-defend", menu="pstring/Defend string/goeval-defend %p")
def defend(game: Game, vertex: str) -> str:
    return _reply(game, vertex, attacking=False)


def _reply(game: Game, vertex: str, *, attacking: bool) -> str:
    stone, limits = stone_of(game.board, vertex), game.limits
    _, code, move, *_ = read_capture(game.board, stone, attacking, limits.seconds, limits.nodes)
    return "0" if move is None else f"{code} {vertex_of(game.board, move)}"
