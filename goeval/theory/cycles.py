"""Finding the cycles of a graph, and solving those that only chance goes round."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from goeval.theory.game import UnsolvableGameError
from goeval.theory.numbers import Number, divide, is_exact

# A budget for one system, in multiplications of floats: some twenty seconds.
_MOST_WORK = 100_000_000


def components(children: Sequence[Sequence[int]]) -> Iterator[list[int]]:
    """Strongly connected components, each after all those it leads to (Tarjan, from vertex 0)."""
    unseen, finished = -1, len(children)
    low = [unseen] * len(children)  # the lowest place on `pending` that a vertex is known to reach
    low[0] = 0
    pending = [0]
    path = [(0, 0, iter(children[0]))]
    while path:
        vertex, place, rest = path[-1]
        for child in rest:
            if low[child] == unseen:
                low[child] = len(pending)
                path.append((child, len(pending), iter(children[child])))
                pending.append(child)
                break
            if low[child] < low[vertex]:
                low[vertex] = low[child]
        else:
            path.pop()
            if low[vertex] == place:
                component = pending[place:]
                del pending[place:]
                for member in component:
                    low[member] = finished
                yield component
            else:
                parent = path[-1][0]
                low[parent] = min(low[parent], low[vertex])


def absorb(
    steps: dict[int, dict[int, Number]], known: dict[int, Sequence[Number]]
) -> dict[int, Sequence[Number]]:
    """Solves value[i] = Σ steps[i][j] · value[j], given the `known` values outside the cycle.

    This is sparse Gaussian elimination, which uses `steps` up. Each pivot is a sum of
    probabilities and never a difference, so floats lose nothing to cancellation.
    """
    entering = defaultdict(set)
    for source, row in steps.items():
        for target in row:
            entering[target].add(source)
    work = 0
    eliminated: dict[int, dict[int, Number]] = {}
    while steps:
        vertex, row = steps.popitem()
        row.pop(vertex, None)
        leaving = sum(row.values())
        if not leaving:
            raise UnsolvableGameError("play can go round a cycle for ever, so it has no payoff")
        row = eliminated[vertex] = {target: divide(p, leaving) for target, p in row.items()}
        sources = [source for source in entering.pop(vertex, ()) if source in steps]
        work += len(sources) * sum(map(_cost, row.values()))
        if work > _MOST_WORK:
            raise UnsolvableGameError(
                f"a cycle of {len(steps) + len(eliminated):,} states is too entangled to solve; "
                "float probabilities reach further than exact ones"
            )
        for source in sources:
            through = steps[source].pop(vertex)
            for target, p in row.items():
                steps[source][target] = steps[source].get(target, 0) + through * p
                entering[target].add(source)
    values = dict(known)
    for vertex, row in reversed(eliminated.items()):
        terms = [[p * value for value in values[target]] for target, p in row.items()]
        values[vertex] = [sum(column) for column in zip(*terms, strict=True)]
    return {vertex: values[vertex] for vertex in eliminated}


def _cost(value: Number) -> int:
    return 30 + (value.denominator.bit_length() // 50) ** 2 if is_exact(value) else 1
