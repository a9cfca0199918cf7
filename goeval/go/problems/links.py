"""Why two stones are connected or cut, in a teacher's words: only what the line shows."""

from collections.abc import Iterator

from goeval._core.board import PASS_POINT, vertex_of
from goeval._core.truth import YES
from goeval.go.position import Chain, Position
from goeval.go.reading.line import Line
from goeval.go.tactics import attack

_NAMES = ("", "Black", "White")
_CHASE_NODES = 2_000
_NAMED_CAPTURES = ("ladder", "net", "snapback")


def link_reasons(line: Line, ends: tuple[int, int]) -> Iterator[str]:
    start, now = line.question.fight.position, line.position
    owner, board = line.question.fight.owner, line.board
    first, second = (vertex_of(board, stone) for stone in ends)
    if line.is_ko:
        yield f"Whether {first} and {second} connect turns on a ko" + (
            f" at {board.ko}." if board.ko else "."
        )
    elif lost := [stone for stone in ends if now.colour[stone] != owner]:
        yield f"{_NAMES[3 - owner]} captures {vertex_of(board, lost[0])}."
    elif line.winner == owner:
        yield from _joined(start, line, ends)
    else:
        yield from _parted(now, ends)


def _joined(start: Position, line: Line, ends: tuple[int, int]) -> Iterator[str]:
    now, owner = line.position, line.winner
    one, other = map(now.chain, ends)
    played = [move for move in line.moves if move != PASS_POINT]
    cutting = set(start.enemies(start.chain(ends[0]))) | set(start.enemies(start.chain(ends[1])))
    if taken := sorted(c.stones[0] for c in cutting if now.colour[c.stones[0]] != c.colour):
        yield f"{_NAMES[owner]} captures {_name(start, start.chain(taken[0]))}."
    elif one is not other:
        yield from _caught(now, _between(now, one, other))
    if len([p for p in played if now.colour[p] == owner and now.line(p) == 1]) > 1:
        yield "The connection runs along the first line."
    shared = sorted(set(one.liberties) & set(other.liberties))
    if one is other:
        yield "The stones are one string."
    elif len(shared) > 1:
        yield f"{vertex_of(now.board, shared[0])} and {vertex_of(now.board, shared[1])} are miai."
    elif shared:
        yield f"{_NAMES[3 - owner]} cannot cut at {vertex_of(now.board, shared[0])}."


def _parted(now: Position, ends: tuple[int, int]) -> Iterator[str]:
    one, other = map(now.chain, ends)
    if one is other:
        yield f"The stones are joined, but short of liberties: they have {len(one.liberties)}."
    elif between := _between(now, one, other):
        yield f"{_NAMES[3 - one.colour]} cuts with {_name(now, between[0])}."
    yield from _caught(now, [one, other])


def _between(position: Position, one: Chain, other: Chain) -> list[Chain]:
    """The enemy strings that touch both."""
    return [chain for chain in position.enemies(one) if chain in position.enemies(other)]


def _caught(position: Position, chains: list[Chain]) -> Iterator[str]:
    """For the first of them that can be."""
    for chain in chains:
        if position.is_catchable(chain) is YES:
            stone = vertex_of(position.board, chain.stones[0])
            kind = attack(position.board, stone, nodes=_CHASE_NODES).kind
            how = f" in a {kind}" * (kind in _NAMED_CAPTURES)
            yield f"{_NAMES[3 - chain.colour]} can catch {_name(position, chain)}{how}."
            return


def _name(position: Position, chain: Chain) -> str:
    stones = "stone" if len(chain.stones) == 1 else f"{len(chain.stones)} stones"
    return f"the {stones} at {vertex_of(position.board, min(chain.stones))}"
