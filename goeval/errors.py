"""The errors that goeval raises."""

from typing import Any

__all__ = ["GoevalError", "IllegalMoveError"]


class GoevalError(ValueError):
    """Input that goeval cannot use. The message names the cause."""


class IllegalMoveError(GoevalError):
    """A move on an occupied point, a suicide, or a ko or superko violation."""


def expect(value: object, kind: Any, what: str) -> None:
    """Refuses an argument that is not of this kind. `what` reads as "planes is a list of names"."""
    if not isinstance(value, kind):
        raise GoevalError(f"{what}, not {value!r:.40}")
