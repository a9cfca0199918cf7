"""Backward induction: any number of players, chance, and a utility for each player."""

from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Generic

from goeval.errors import GoevalError
from goeval.theory.cycles import absorb, components
from goeval.theory.game import Chance, Choice, End, Game, Move, State, UnsolvableGameError
from goeval.theory.graph import DEFAULT_LIMIT, GameGraph
from goeval.theory.numbers import Number, brief, is_exact, tied, to_float
from goeval.theory.utility import Utility, utility_of

# Numerators over one denominator, which is 1 for floats. Reducing fractions at every state would
# take most of the time in a long game, so they are reduced only when asked for.
_Scaled = tuple[Sequence[int | float], int]


def backward_induction(
    game: Game[State, Move],
    state: State | None = None,
    *,
    utilities: Sequence[Utility] | None = None,
    limit: int = DEFAULT_LIMIT,
) -> "Solution[State, Move]":
    """Solves every state that can follow `state`, or the start of the game.

    Each player maximises their expected payoff, or its expected utility if `utilities` gives one
    for each player, and plays the first of equally good moves. A cycle is solved as a linear
    system; one in which a player has a choice is an UnsolvableGameError.
    """
    return Solution(GameGraph(game, state, limit=limit), utilities=utilities)


class Solution(Generic[State, Move]):
    """The values and best moves at every state of `graph`, as `backward_induction` finds them.

    `exact` says that the values are fractions; one float in the game makes them all floats.
    """

    def __init__(
        self, graph: GameGraph[State, Move], *, utilities: Sequence[Utility] | None = None
    ) -> None:
        self.graph = graph
        ends = _worth_of_ends(graph, utilities)
        odds = {id(node): node.probabilities for node in graph.nodes if isinstance(node, Chance)}
        self.exact = all(is_exact(x) for row in (*ends.values(), *odds.values()) for x in row)
        self._values = {index: self._scale(worth) for index, worth in ends.items()}
        weights = {key: self._scale(probabilities) for key, probabilities in odds.items()}
        for component in components(graph.children):
            index = component[0]
            node, children = graph.nodes[index], graph.children[index]
            if len(component) > 1 or index in children:
                self._solve_cycle(component)
            elif isinstance(node, Chance):
                self._values[index] = self._average(weights[id(node)], children)
            elif isinstance(node, Choice):
                self._values[index] = self._values[children[self._best(node, children)[0]]]

    def values(self, state: State | None = None) -> tuple[Number, ...]:
        """What `state`, by default the first, is worth to each player."""
        tops, bottom = self._values[0 if state is None else self.graph.index(state)]
        return tuple(Fraction(top, bottom) if isinstance(top, int) else top for top in tops)

    def best_moves(self, state: State | None = None) -> tuple[Move, ...]:
        """All the best moves in the game's order, or none if no player is to move."""
        index = 0 if state is None else self.graph.index(state)
        node = self.graph.nodes[index]
        if not isinstance(node, Choice):
            return ()
        return tuple(node.moves[k] for k in self._best(node, self.graph.children[index]))

    def _scale(self, values: Sequence[Number]) -> _Scaled:
        if not self.exact:
            return [to_float(value) for value in values], 1
        ratios = [value.as_integer_ratio() for value in values]
        common = lcm(*[bottom for _, bottom in ratios])
        return [top * (common // bottom) for top, bottom in ratios], common

    def _average(self, weights: _Scaled, children: Sequence[int]) -> _Scaled:
        values = [self._values[child] for child in children]
        common = lcm(*[bottom for _, bottom in values])
        totals: list[int | float] = [0] * len(values[0][0])
        for weight, (tops, bottom) in zip(weights[0], values, strict=True):
            weight *= common // bottom
            for player, top in enumerate(tops):
                totals[player] += weight * top
        return tuple(totals), common * weights[1]

    def _best(self, node: Choice[Move], children: Sequence[int]) -> list[int]:
        values = [self._values[child] for child in children]
        common = lcm(*[bottom for _, bottom in values])
        worth = [tops[node.player] * (common // bottom) for tops, bottom in values]
        best = max(worth)
        return [k for k, value in enumerate(worth) if tied(value, best)]

    def _solve_cycle(self, component: list[int]) -> None:
        graph = self.graph
        steps: dict[int, dict[int, Number]] = {}
        known: dict[int, Sequence[Number]] = {}
        for index in component:
            node, children = graph.nodes[index], graph.children[index]
            if isinstance(node, Choice) and len(children) > 1:
                raise UnsolvableGameError(
                    f"player {node.player} has a choice at state {brief(graph.states[index])}, "
                    "which can recur; backward induction solves only cycles of chance. "
                    "Count the moves in the state, or search to a depth"
                )
            row = steps[index] = {}
            odds = node.probabilities if isinstance(node, Chance) else (1,)
            for child, p in zip(children, odds, strict=True):
                row[child] = row.get(child, 0) + (p if self.exact else float(p))
                if child in self._values:
                    known[child] = self.values(graph.states[child])
        try:
            solved = absorb(steps, known)
        except UnsolvableGameError as error:
            where = brief(graph.states[component[0]])
            raise UnsolvableGameError(f"from state {where}: {error}") from None
        self._values.update((index, self._scale(values)) for index, values in solved.items())


def _worth_of_ends(
    graph: GameGraph[State, Move], utilities: Sequence[Utility] | None
) -> dict[int, Sequence[Number]]:
    """The utility of each End to each player, having checked that all agree on the players."""
    ends = {i: node.payoffs for i, node in enumerate(graph.nodes) if isinstance(node, End)}
    if not ends:
        raise UnsolvableGameError("the game never ends, so it has no payoff")
    players = len(next(iter(ends.values())))
    for state, node in zip(graph.states, graph.nodes, strict=True):
        if isinstance(node, End) and len(node.payoffs) != players:
            raise GoevalError(
                f"state {brief(state)} has {len(node.payoffs)} payoffs; another has {players}"
            )
        if isinstance(node, Choice) and node.player >= players:
            raise GoevalError(
                f"player {node.player} moves at state {brief(state)}, "
                f"but there are payoffs only for players 0 to {players - 1}"
            )
    if utilities is None:
        return dict(ends)
    if not isinstance(utilities, Sequence) or len(utilities) != players:
        raise GoevalError(f"give a list of {players} utilities, one for each player")
    return {
        index: [utility_of(u, payoff) for u, payoff in zip(utilities, payoffs, strict=True)]
        for index, payoffs in ends.items()
    }
