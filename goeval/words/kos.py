"""A ko, in a teacher's words."""

from collections.abc import Iterator

from goeval._core.board import vertex_of
from goeval.go.board import Board, player_name, vertices
from goeval.reading.facts import Facts
from goeval.reading.ko_kinds import KoKind

_KINDS = {
    "direct": "a direct ko for {}",
    "two-step": "a two-step ko for {}, who must win another at {}",
    "approach": "an approach ko for {}, who must play {} before finishing it",
    "longer": "a ko that {} needs more than one move to finish",
}


def ko(facts: Facts) -> Iterator[str]:
    board, found = facts.line.board, facts.ko
    if not facts.line.moves:
        yield "It is a ko, which can be retaken only after a threat."
    elif found is None:
        yield "It comes to a ko."
    else:
        own, other = found.kinds
        yield f"It comes to a ko at {vertex_of(board, found.move)}."
        if own:
            yield f"It is {_kind(board, own)}."
        if other and other.name != "direct":
            yield f"It is {_kind(board, other)}."


def _kind(board: Board, kind: KoKind) -> str:
    return _KINDS[kind.name].format(player_name(kind.colour), vertex_of(board, kind.move))


def double_ko(facts: Facts) -> Iterator[str]:
    if facts.double_ko:
        first, second = vertices(facts.line.board, facts.double_ko)
        loser, winner = player_name(3 - facts.line.winner), player_name(facts.line.winner)
        yield (
            f"It is a double ko, which needs no threat: if {loser} takes at {first}, "
            f"{winner} takes at {second}."
        )
