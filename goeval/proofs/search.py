"""A small exhaustive search, for games in which one side wins by lasting."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Generic, TypeVar

State = TypeVar("State", bound=Hashable)


class TooHardError(Exception):
    """The node limit was reached before the answer came."""


class Search(Generic[State]):
    """`expand` gives whether the side that wins by lasting has won, if the game is over.

    Otherwise it gives whether that side is to move, and the states that can follow.
    """

    def __init__(
        self, expand: Callable[[State], bool | tuple[bool, Iterable[State]]], nodes: int
    ) -> None:
        self._expand, self.nodes_left = expand, nodes
        self._known: dict[State, bool] = {}

    def lasts(self, start: State) -> bool:
        # Coming back to the line is lasting, but only for as long as that line does not fail.
        assumed: dict[State, None] = {}
        line: list[tuple[State, int, bool, Iterator[State]]] = []
        repetitions = 0

        def enter(state: State) -> bool | None:
            nonlocal repetitions
            if state in assumed:
                repetitions += 1
                return True
            if state not in self._known:
                if not self.nodes_left:
                    raise TooHardError
                self.nodes_left -= 1
                found = self._expand(state)
                if not isinstance(found, bool):
                    assumed[state] = None
                    line.append((state, repetitions, found[0], iter(found[1])))
                    return None
                self._known[state] = found
            return self._known[state]

        result = enter(start)
        while line:
            state, repetitions_before, chooses, following = line[-1]
            if result != chooses:
                if (child := next(following, None)) is not None:
                    result = enter(child)
                    continue
                result = not chooses
            line.pop()
            if not result or repetitions == repetitions_before:
                self._known[state] = bool(result)
                while state in assumed:
                    assumed.popitem()
        self._known.update(dict.fromkeys(assumed, True))
        return bool(result)
