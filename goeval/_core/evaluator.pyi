from collections.abc import Callable
from typing import TypeVar

from goeval._core.board import CoreBoard

_B = TypeVar("_B", bound=CoreBoard)

BUILT_IN: tuple[str, ...]

class Evaluator: ...

def built_in(name: str) -> Evaluator: ...
def from_pointer(address: int, owner: object) -> Evaluator: ...
def from_callable(function: Callable[[_B, str], float], board_type: type[_B]) -> Evaluator: ...
