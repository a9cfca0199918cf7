"""Walks a game's states, with checks on what it answers, and makes a graph of them."""

from collections import defaultdict
from functools import cached_property
from numbers import Real
from typing import Generic

from goeval.errors import GoevalError, expect
from goeval.theory.cycles import components
from goeval.theory.game import Chance, Choice, End, Game, Move, Node, State, UnsolvableGameError
from goeval.theory.numbers import brief, whole_number

# How many states a solver visits before it gives up, so that an endless game cannot hang it.
DEFAULT_LIMIT = 1_000_000


class GameGraph(Generic[State, Move]):
    """Every state that can follow `state`, or the start of the game.

    `states` lists them breadth first. `nodes[i]` says what happens in `states[i]`, and
    `children[i]` holds the index of the state that each of its moves leads to.
    More than `limit` states is an UnsolvableGameError.
    """

    def __init__(
        self, game: Game[State, Move], state: State | None = None, *, limit: int = DEFAULT_LIMIT
    ) -> None:
        root = hashable(root_of(game, state, limit))
        self.states: list[State] = [root]
        self.nodes: list[Node[Move]] = []
        self.children: list[tuple[int, ...]] = []
        self._indices = {root: 0}
        for parent in self.states:  # grows as it is read
            node = node_at(game, parent)
            children = []
            for move in () if isinstance(node, End) else node.moves:
                child = hashable(game.play(parent, move))
                index = self._indices.setdefault(child, len(self.states))
                children.append(index)
                if index == len(self.states):
                    self.states.append(child)
                    if index >= limit:
                        raise UnsolvableGameError(
                            f"the game has more than {limit:,} states: raise the limit, "
                            "or search to a depth"
                        )
            self.nodes.append(node)
            self.children.append(tuple(children))

    def index(self, state: State) -> int:
        """Where `state` is in `states`."""
        try:
            return self._indices[hashable(state)]
        except KeyError:
            raise GoevalError(f"the state {brief(state)} cannot be reached") from None

    def paths(self, *, depth: int | None = None) -> dict[State, int]:
        """How many sequences of moves lead to each state, counting those of up to `depth` moves."""
        if depth is None:
            if self._paths is None:
                raise UnsolvableGameError("the game has a cycle, so paths() needs a depth")
            return dict(zip(self.states, self._paths, strict=True))
        totals: dict[State, int] = defaultdict(int)
        layer = {0: 1}
        for _ in range(whole_number(depth, "the depth", 0) + 1):
            following: dict[int, int] = defaultdict(int)
            for index, count in layer.items():
                totals[self.states[index]] += count
                for child in self.children[index]:
                    following[child] += count
            if not (layer := following):
                break
        return dict(totals)

    @property
    def tree_size(self) -> int | None:
        """How many nodes there would be if equal states were not merged. None if endless."""
        return None if self._paths is None else sum(self._paths)

    @property
    def plays(self) -> int | None:
        """In how many ways the game can be played to its end. None if it has a cycle."""
        if self._paths is None:
            return None
        return sum(n for n, after in zip(self._paths, self.children, strict=True) if not after)

    @cached_property
    def _paths(self) -> list[int] | None:
        counts = [1] + [0] * (len(self.states) - 1)
        for index, *others in reversed([*components(self.children)]):
            if others or index in self.children[index]:
                return None
            for child in self.children[index]:
                counts[child] += counts[index]
        return counts


def root_of(game: Game[State, Move], state: State | None, limit: int) -> State:
    """Where a solver starts, once its arguments have been checked."""
    needed = ["node", "play", *["start"] * (state is None)]
    if isinstance(game, type) or not all(hasattr(game, method) for method in needed):
        raise GoevalError(f"a game is an object with start, node and play, not {brief(game)}")
    expect(limit, Real, "the limit is a number of states")
    return game.start() if state is None else state


def node_at(game: Game[State, Move], state: State) -> Node[Move]:
    """`game.node(state)`, with errors that name the state."""
    try:
        node = game.node(state)
    except GoevalError as error:
        raise type(error)(f"at state {brief(state)}: {error}") from error
    if not isinstance(node, (Choice, Chance, End)):
        raise GoevalError(
            f"at state {brief(state)}: node() must return a Choice, a Chance or an End, "
            f"not {brief(node)}"
        )
    return node


def hashable(state: State) -> State:
    if state is None:
        raise GoevalError("a state is None: start() and play() must return the new state")
    try:
        hash(state)
    except TypeError:
        raise GoevalError(
            f"the state {brief(state)} is not hashable: use tuples, strings or frozen dataclasses"
        ) from None
    return state
