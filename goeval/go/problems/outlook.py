"""How freely each string looks out on the open board, which tells outer stones from inner ones."""

from goeval.go.reading.layout import EDGE, EMPTY, SIDES, Chain, Layout

_FAR = 3  # steps from every stone, at which the open board begins
_FIELD = 14  # so many far points together are open board, and not just a roomy corner
_FOOTING = {1: 0.7, 2: 0.92, 3: 1.0}  # by line: a way out along the edge is worth little
_ROUNDS = 14


def freedoms(layout: Layout) -> dict[Chain, float]:
    """From 0 to 1: the chance that a random walk from a string's best liberty gets out.

    A walk goes through friendly stones, and ends at enemy ones. So a gap in a wall lets little
    through, and a wall gains from the stones that back it.
    """
    outdoors = _outdoors(layout)
    found = {}
    for colour in (1, 2):
        chances = _chances(layout, colour, outdoors)
        for chain in layout.chains():
            if chain.colour == colour:
                found[chain] = max((chances[p] for p in chain.liberties), default=0.0)
    return found


def _outdoors(layout: Layout) -> set[int]:
    """On a small or crowded board it begins nearer the stones, if anywhere."""
    near = {p for p in layout.points if layout.colour[p]}
    rings = [near := near | layout.rim(near) for _ in range(_FAR - 1)]
    for ring in reversed(rings):
        left, outdoors = set(layout.points) - ring, set[int]()
        while left:
            field = front = {min(left)}
            while front := (layout.rim(front) & left) - field:
                field = field | front
            left -= field
            if len(field) >= _FIELD:
                outdoors |= field
        if outdoors:
            return outdoors
    return set()


def _chances(layout: Layout, colour: int, outdoors: set[int]) -> list[float]:
    chances = [0.0] * len(layout.colour)
    steps = []
    for p in layout.points:
        if p in outdoors:
            chances[p] = 1.0
        elif layout.colour[p] == EMPTY:
            beside = [p + side for side in SIDES if layout.colour[p + side] != EDGE]
            steps.append((p, beside, _FOOTING[layout.line(p)] / max(len(beside), 1)))
    friends = [chain for chain in layout.chains() if chain.colour == colour]
    for _ in range(_ROUNDS):
        steps.reverse()
        for p, beside, share in steps:
            chances[p] = share * sum([chances[q] for q in beside])
        for chain in friends:
            best = max((chances[p] for p in chain.liberties), default=0.0)
            for stone in chain.stones:
                chances[stone] = best
    return chances
