"""The commands that show entropy and read a string."""

import math
from collections.abc import Callable

import goeval
from goeval._core import board as core
from goeval.go.board import vertices
from goeval.gtp.command import Commands
from goeval.gtp.game import Game
from goeval.gtp.protocol import whole_number

commands = Commands()

_COOLING = 3.0  # the entropy at which heat is down to 1/e: five liberties or so


@commands.add("goeval-entropy", menu="string/Entropy/goeval-entropy %p")
def entropy(game: Game, vertex: str, variant: str = "raw") -> str:
    found = goeval.entropy(
        game.board, vertex, variant, time=game.limits.time, nodes=game.limits.nodes
    )
    reply = f"{found.value:.5f} {'-' if found.moves is None else found.moves} {found.orders}"
    return reply if found.exact else f"{reply} estimated"


@commands.add("goeval-search", menu="pstring/Search/goeval-search %p")
def search(game: Game, vertex: str, depth: str = "10", colour: str | None = None) -> str:
    plies, time, nodes = whole_number(depth), game.limits.time, game.limits.nodes
    found = goeval.search(game.board, vertex, plies, to_play=colour, time=time, nodes=nodes)
    value = "-" if found.value is None else f"{found.value:.5f}"
    return " ".join([found.outcome, value, found.certainty, str(found.depth), *found.line])


@commands.add("goeval-heat_map", menu="dboard/Entropy heat map/goeval-heat_map")
def heat_map(game: Game, variant: str = "raw") -> str:
    return _rows(game, variant, "0", lambda sign, s, _: f"{sign * math.exp(-s / _COOLING):z.2f}")


@commands.add("goeval-labels", menu="sboard/Entropy labels/goeval-labels")
def labels(game: Game, variant: str = "raw") -> str:
    return _rows(game, variant, '""', lambda _, s, is_exact: f"{'' if is_exact else '~'}{s:.1f}")


def _rows(game: Game, variant: str, empty: str, show: Callable[[int, float, bool], str]) -> str:
    """`show` gets a stone's sign, which is 1 for Black, its entropy, and whether that is exact."""
    board, time, nodes = game.board, game.limits.time, game.limits.nodes
    maps = goeval.entropy_map(board, variant, return_exact=True, time=time, nodes=nodes)
    rows = (zip(*row, strict=True) for row in zip(board.to_array(), *maps, strict=True))
    return "\n".join(" ".join(show(*at) if at[0] else empty for at in row) for row in rows)


@commands.add("goeval-pass_alive", menu="plist/Pass-alive stones/goeval-pass_alive")
def pass_alive(game: Game) -> str:
    return " ".join(vertices(game.board, core.pass_alive(game.board)))
