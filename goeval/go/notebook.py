"""Results that draw themselves in notebooks."""

from collections.abc import Sequence
from typing import Self

from goeval.go.board import Board, Colour


class Pictured:
    """The board is no field of the result, so a copy or a pickle prints as text instead."""

    __slots__ = ("_scene",)
    _scene: tuple[Board, Colour, Sequence[str], Sequence[str], str]

    def _on(
        self, board: Board, first: Colour, line: Sequence[str], stones: Sequence[str], caption: str
    ) -> Self:
        object.__setattr__(self, "_scene", (board.copy(), first, line, stones, caption))
        return self

    def _repr_svg_(self) -> str | None:
        from goeval.go.pictures import line_svg  # kept out of start-up

        return line_svg(*self._scene) if hasattr(self, "_scene") else None
