"""A game record, seen along one of its lines."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, Any, Literal, overload

from sgfmill import sgf_grammar

from goeval._core.entropy import MAPS, line_maps, variant_of
from goeval.errors import GoevalError
from goeval.go.board import Board, Colour
from goeval.records.header import Properties
from goeval.records.line import Line, moves_in
from goeval.records.messages import naming_errors
from goeval.records.terms import stated_terms, with_rules
from goeval.records.variations import branches, game_line, path_to
from goeval.rules import Terms

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from goeval.features.planes import Map, MaskedMap


class Record:
    """One game of a file, along the line that was played or another. `goeval.load` makes these."""

    __slots__ = {
        "__dict__": None,
        "__weakref__": None,
        "players": 'The names, as {"b": ..., "w": ...}, with None where the record has none.',
        "ranks": 'As written, such as {"b": "3k", "w": None}.',
        "result": 'As written, such as "W+6.5" or "B+Resign".',
        "rules": 'As written, such as "Japanese".',
        "size": "(columns, rows).",
        "variations": "How many lines the game has, the main line included.",
    }

    def __init__(
        self, sgf: bytes, name: str, repairs: Sequence[str], variation: int | None = None
    ) -> None:
        self._sgf = sgf  # well formed, and in UTF-8
        self._name, self._repairs, self._asked = name, tuple(repairs), variation
        tree = sgf_grammar.parse_sgf_game(sgf)
        self.variations: int = branches(tree)[-1].line
        with naming_errors(name):
            self._variation = game_line(tree) if variation is None else variation
            if self._variation not in range(1, self.variations + 1):
                last = self.variations
                raise GoevalError(f"there is no variation {variation}; the last is {last}")
            path = path_to(tree, self._variation)
            self._line = Line([n for branch in path for n in branch.sequence], _first_moves(path))
        header = self._line.header
        self.size, self.players, self.ranks = header.size, header.players, header.ranks
        self.result, self.rules = header.result, header.rules

    @property
    def komi(self) -> float | None:
        """In points, or None if the record does not say."""
        return None if self._line.header.komi is None else stated_terms(self._line).komi

    @cached_property
    def terms(self) -> Terms:
        """What every command counts this game by."""
        return with_rules(stated_terms(self._line), self._line)

    @property
    def handicap(self) -> int:
        """The number of stones, and 0 in an even game."""
        return self._line.handicap[0]

    @property
    def moves(self) -> list[tuple[Colour, str]]:
        """The (colour, vertex) pairs of the line, as far as they can be played."""
        return self._line.named_moves()

    @property
    def warnings(self) -> list[str]:
        """A sentence for each guess or repair that reading took."""
        found = [*self._repairs, *self._line.warnings.listed()]
        if self._asked is None and self._variation > 1:
            found.append(
                "the main line stops at a move that was taken back; "
                f"followed variation {self._variation} to the game's end"
            )
        if self._line.fault:
            found.append(f"the record breaks off at {self._line.fault}")
        return found

    def variation(self, number: int) -> Record:
        """The same game along another line. Lines count from 1, the main line, in file order."""
        return Record(self._sgf, self._name, self._repairs, number)

    def board(self, move: int | None = None) -> Board:
        """A new board with the position after `move` moves: 0 is the start, None the end.

        If the line has a move that cannot be played, only the positions before it can be had.
        """
        return self._line.board(self._reachable(move))

    @overload
    def entropy_maps(self, variant: str = ..., *, return_exact: Literal[False] = ...) -> Map: ...
    @overload
    def entropy_maps(self, variant: str = ..., *, return_exact: Literal[True]) -> MaskedMap: ...
    def entropy_maps(self, variant: str = "raw", *, return_exact: bool = False) -> Map | MaskedMap:
        """`goeval.entropy_map` of every position, as (moves + 1, rows, columns), in one call."""
        self._reachable(None)
        values, exact = line_maps(Board(*self.size), self._line.steps, variant_of(variant))
        return (values, exact) if return_exact else values

    def feature_planes(
        self, *, planes: Sequence[str] | None = None, threads: int | None = None
    ) -> NDArray[np.float32]:
        """`goeval.feature_planes` of every position, as (moves + 1, planes, rows, columns)."""
        from goeval.features.planes import feature_planes  # NumPy is too slow for start-up

        self._reachable(None)
        colours, _ = line_maps(Board(*self.size), self._line.steps, MAPS.index("colour"))
        return feature_planes((colours == 1) * 1 - (colours == 2), planes=planes, threads=threads)

    def _reachable(self, move: int | None) -> int:
        last = len(self._line.moves)
        if move is not None and not hasattr(move, "__index__"):
            raise self._error(f"{move!r:.40} is not a move number")
        if self._line.fault and (move is None or move > last):
            raise self._error(f"{self._line.fault}; the positions up to move {last} can be read")
        if move is not None and not 0 <= move <= last:
            raise self._error(f"there is no move {move}; the record runs from move 0 to {last}")
        return last if move is None else int(move)

    def _error(self, cause: str) -> GoevalError:
        return GoevalError(f"{self._name}: {cause}")

    def __reduce__(self) -> tuple[Any, ...]:
        # As SGF, so that a pickle outlives changes to the classes.
        return Record, (self._sgf, self._name, self._repairs, self._asked)

    def _repr_svg_(self) -> str:
        return self.board(len(self._line.moves))._repr_svg_()

    def __repr__(self) -> str:
        columns, rows = self.size
        return f"<Record {self._name}: {columns}x{rows}, {len(self._line.moves)} moves>"


def warnings_of(record: Record) -> list[str]:
    """Say these once nothing more can be refused, so that a refusal stays one line."""
    return [f"{record._name}: warning: {warning}" for warning in record.warnings]


def _first_moves(path: list[Any]) -> Iterator[Properties]:
    """The nodes that branch from the last position of a path before any move is played."""
    forks = takewhile(lambda branch: not any(map(moves_in, branch.sequence)), path)
    for fork in deque(forks, maxlen=1):
        yield from (child.sequence[0] for child in fork.children)
