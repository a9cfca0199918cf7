"""Each string's chance to escape to the open board, which tells outer stones from inner ones."""

from functools import lru_cache

from goeval.go.position import EDGE, EMPTY, SIDES, Position, parts

_FAR = 3  # steps from every stone, at which the open board begins
_OPEN_AREA = 14  # so many far points together are open board, and not just a large corner
_BY_LINE = {1: 0.7, 2: 0.92, 3: 1.0}  # a way out along the edge is worth little
_ROUNDS = 14


@lru_cache(maxsize=1)
def openness(position: Position) -> list[float]:
    """By point, from 0 to 1: the chance that a random walk from there gets out, for either colour.

    A walk goes through friendly stones, and ends at enemy ones. So a gap in a wall lets little
    through, and a wall gains from the stones that back it. A string's starts at its best liberty.
    """
    open_board = _open_board(position)
    return [*map(max, *(_chances(position, colour, open_board) for colour in (1, 2)))]


def _open_board(position: Position) -> set[int]:
    """On a small or crowded board it begins nearer the stones, if anywhere."""
    near = {p for p in position.points if position.colour[p]}
    rings = [near := near | position.rim(near) for _ in range(_FAR - 1)]
    for ring in reversed(rings):
        areas = (area for area in parts(set(position.points) - ring) if len(area) >= _OPEN_AREA)
        if open_board := set[int]().union(*areas):
            return open_board
    return set()


def _chances(position: Position, colour: int, open_board: set[int]) -> list[float]:
    chances = [0.0] * len(position.colour)
    steps = []
    for p in position.points:
        if p in open_board:
            chances[p] = 1.0
        elif position.colour[p] == EMPTY:
            beside = [p + side for side in SIDES if position.colour[p + side] != EDGE]
            steps.append((p, beside, _BY_LINE[position.line(p)] / max(len(beside), 1)))
    friends = [chain for chain in position.chains() if chain.colour == colour]
    for _ in range(_ROUNDS):
        steps.reverse()
        for p, beside, share in steps:
            chances[p] = share * sum([chances[q] for q in beside])
        for chain in friends:
            best = max((chances[p] for p in chain.liberties), default=0.0)
            for stone in chain.stones:
                chances[stone] = best
    return chances
