"""Why two stones are connected or cut, in a teacher's words: only what the line shows."""

from collections.abc import Iterator

from goeval._core.board import vertex_of
from goeval.go.board import player_name, vertices
from goeval.go.position import Chain, Position, shared_liberties
from goeval.reading.facts import Facts

_NAMED_CAPTURES = ("ladder", "net", "snapback")


def link_reasons(facts: Facts, ends: tuple[int, int]) -> Iterator[str]:
    line = facts.line
    start, now = line.question.fight.position, line.position
    owner, board = line.question.fight.owner, line.board
    first, second = (vertex_of(board, stone) for stone in ends)
    if line.is_ko:
        where = f" at {board.ko}" if board.ko else ""
        yield f"Whether {first} and {second} connect turns on a ko{where}."
    elif lost := [stone for stone in ends if now.colour[stone] != owner]:
        yield f"{player_name(3 - owner)} captures {vertex_of(board, lost[0])}."
    elif line.winner == owner:
        yield from _joined(start, facts, ends)
    else:
        yield from _parted(now, ends)
        yield from _caught(facts)


def _joined(start: Position, facts: Facts, ends: tuple[int, int]) -> Iterator[str]:
    line, now, owner = facts.line, facts.line.position, facts.line.winner
    one, other = map(now.chain, ends)
    cutting = [enemy for stone in ends for enemy in start.enemies(start.chain(stone))]
    if taken := [chain for chain in cutting if now.colour[chain.stones[0]] != chain.colour]:
        yield f"{player_name(owner)} captures {_name(start, taken[0])}."
    elif one is not other:
        yield from _caught(facts)
    if sum(now.colour[p] == owner and now.line(p) == 1 for p in set(line.moves)) > 1:
        yield "The connection runs along the first line."
    shared = vertices(now.board, sorted(shared_liberties(one, other)))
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
    elif between := now.between(one, other):
        yield f"{player_name(3 - one.colour)} cuts with {_name(now, between[0])}."
    else:
        yield f"{player_name(one.colour)} has no way across."


def _caught(facts: Facts) -> Iterator[str]:
    if facts.caught:
        chain, kind = facts.caught
        how = f" in a {kind}" if kind in _NAMED_CAPTURES else ""
        name = _name(facts.line.position, chain)
        yield f"{player_name(3 - chain.colour)} has caught {name}{how}."


def _name(position: Position, chain: Chain) -> str:
    stones = "stone" if len(chain.stones) == 1 else f"{len(chain.stones)} stones"
    return f"the {stones} at {vertex_of(position.board, min(chain.stones))}"
