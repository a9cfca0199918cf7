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
    def heat(colour: str, value: float, is_exact: bool) -> str:
        return f"{math.exp(-value / _COOLING) * (1 if colour == 'b' else -1):z.2f}"

    return _rows(game, variant, heat, empty="0")


@commands.add("goeval-labels", menu="sboard/Entropy labels/goeval-labels")
def labels(game: Game, variant: str = "raw") -> str:
    def label(colour: str, value: float, is_exact: bool) -> str:
        return f"{'' if is_exact else '~'}{value:.1f}"

    return _rows(game, variant, label, empty='""')


def _rows(game: Game, variant: str, show: Callable[[str, float, bool], str], empty: str) -> str:
    board, limits = game.board, game.limits
    values, exact = goeval.entropy_map(
        board, variant, return_exact=True, time=limits.time, nodes=limits.nodes
    )
    columns, rows = board.size

    def cell(point: tuple[int, int]) -> str:
        colour = board[point]
        return show(colour, values[point], exact[point]) if colour else empty

    return "\n".join(" ".join(cell((r, c)) for c in range(columns)) for r in range(rows))


@commands.add("goeval-pass_alive", menu="plist/Pass-alive stones/goeval-pass_alive")
def pass_alive(game: Game) -> str:
    return " ".join(vertices(game.board, core.pass_alive(game.board)))
