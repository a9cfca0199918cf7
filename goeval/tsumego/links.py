"""Why two stones are connected or cut, in a teacher's words: only what the line shows."""

from collections.abc import Iterator

from goeval._core.board import vertex_of
from goeval.go.board import player_name, vertices
from goeval.go.position import Chain, Position
from goeval.reading.line import Line
from goeval.reading.tactics import defend

_NODES = 1_000
_NAMED_CAPTURES = ("ladder", "net", "snapback")


def link_reasons(line: Line, ends: tuple[int, int]) -> Iterator[str]:
    start, now = line.question.fight.position, line.position
    owner, board = line.question.fight.owner, line.board
    first, second = (vertex_of(board, stone) for stone in ends)
    if line.is_ko:
        where = f" at {board.ko}" * bool(board.ko)
        yield f"Whether {first} and {second} connect turns on a ko{where}."
    elif lost := [stone for stone in ends if now.colour[stone] != owner]:
        yield f"{player_name(3 - owner)} captures {vertex_of(board, lost[0])}."
    elif line.winner == owner:
        yield from _joined(start, line, ends)
    else:
        yield from _parted(now, ends)


def _joined(start: Position, line: Line, ends: tuple[int, int]) -> Iterator[str]:
    now, owner = line.position, line.winner
    one, other = map(now.chain, ends)
    cutting = [enemy for stone in ends for enemy in start.enemies(start.chain(stone))]
    if taken := [chain for chain in cutting if now.colour[chain.stones[0]] != chain.colour]:
        yield f"{player_name(owner)} captures {_name(start, taken[0])}."
    elif one is not other:
        yield from _caught(now, _between(now, one, other))
    if sum(now.colour[p] == owner and now.line(p) == 1 for p in set(line.moves)) > 1:
        yield "The connection runs along the first line."
    shared = vertices(now.board, sorted(set(one.liberties) & set(other.liberties)))
    if one is other:
        yield "The stones are one string."
    elif len(shared) > 1:
        yield f"{shared[0]} and {shared[1]} are miai."
    else:
        where = f" at {shared[0]}" if shared else ""
        yield f"{player_name(3 - owner)} has no cut that works{where}."


def _parted(now: Position, ends: tuple[int, int]) -> Iterator[str]:
    one, other = map(now.chain, ends)
    if one is other:
        yield "The stones are joined, but short of liberties."
    elif between := _between(now, one, other):
        yield f"{player_name(3 - one.colour)} cuts with {_name(now, between[0])}."
    else:
        yield f"{player_name(one.colour)} has no way across."
    yield from _caught(now, [one, other])


def _between(position: Position, one: Chain, other: Chain) -> list[Chain]:
    """The enemy strings that touch both."""
    return [chain for chain in position.enemies(one) if chain in position.enemies(other)]


def _caught(position: Position, chains: list[Chain]) -> Iterator[str]:
    """For the first of them that cannot be saved."""
    for chain in chains:
        found = defend(position.board, *vertices(position.board, chain.stones[:1]), nodes=_NODES)
        if not found.success:
            how = f" in a {found.kind}" * (found.kind in _NAMED_CAPTURES)
            yield f"{player_name(3 - chain.colour)} has caught {_name(position, chain)}{how}."
            return


def _name(position: Position, chain: Chain) -> str:
    stones = "stone" if len(chain.stones) == 1 else f"{len(chain.stones)} stones"
    return f"the {stones} at {vertex_of(position.board, min(chain.stones))}"
