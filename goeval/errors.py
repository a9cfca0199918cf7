"""The errors that goeval raises."""

__all__ = ["GoevalError", "IllegalMoveError"]


class GoevalError(ValueError):
    """Input that goeval cannot use. The message names the cause."""


class IllegalMoveError(GoevalError):
    """A move on an occupied point, a suicide, or a ko or superko violation."""
