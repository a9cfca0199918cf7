"""A line's tesuji, in a teacher's words."""

from collections.abc import Iterator, Sequence

from goeval._core.board import vertex_of
from goeval.go.board import Board, player_name
from goeval.go.line_names import Tesuji
from goeval.words.plurals import listed

_MOST = 3
_SENTENCES = {
    "snapback": "{move} sets up a snapback: if {other} captures at {point}, {own} takes {stones} "
    "stones.",
    "squeeze": "{move} starts a squeeze: {other} takes, and must then connect at {point}.",
    "oiotoshi": "{move} is oiotoshi: {other} cannot connect at {point}, for a shortage of "
    "liberties.",
    "under the stones": "{own} gives up {stones} stones, and plays under the stones at {move}.",
    "sacrifice": "With {move}, {own} sacrifices {stones} stones.",
}


def tesuji(board: Board, colour: int, found: Sequence[Tesuji]) -> Iterator[str]:
    """The first of each kind, in the order of play. Throw-ins share a sentence."""
    throw_ins = [one for one in found if one.name == "throw-in"]
    firsts = {one.name: one for one in reversed(found)}
    for one in [one for one in found if firsts[one.name] is one][:_MOST]:
        if one.name == "throw-in" and throw_ins[1:]:
            yield f"{listed(vertex_of(board, each.move) for each in throw_ins)} are throw-ins."
            continue
        yield _SENTENCES.get(one.name, "{move} is a {name}.").format(
            name=one.name,
            move=vertex_of(board, one.move),
            point=vertex_of(board, one.point),
            stones=one.stones,
            own=player_name(colour),
            other=player_name(3 - colour),
        )
