"""The answer to a yes/no question whose search may not have finished."""

from enum import Enum
from typing import TYPE_CHECKING


class Truth(Enum):
    """Compare with `is`. Used as a bool it is an error, both to mypy and at run time."""

    YES = "yes"
    NO = "no"
    UNKNOWN = "unknown"

    @classmethod
    def of(cls, fact: bool) -> "Truth":
        return cls.YES if fact else cls.NO

    def __invert__(self) -> "Truth":
        return self if self is Truth.UNKNOWN else Truth.of(self is Truth.NO)

    if not TYPE_CHECKING:  # mypy's truthy-bool check flags only classes with no __bool__

        def __bool__(self) -> bool:
            raise TypeError("a Truth may be UNKNOWN: compare it with YES or NO")


YES, NO, UNKNOWN = Truth.YES, Truth.NO, Truth.UNKNOWN
