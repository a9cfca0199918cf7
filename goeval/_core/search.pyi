from typing import Literal

from goeval._core.candidates import Candidates
from goeval._core.clock import StopFlag
from goeval._core.evaluator import Evaluator

def run_search(
    candidates: Candidates,
    evaluator: Evaluator,
    depth: int,
    to_play: str | None,
    seconds: float | None,
    nodes: int | None,
    stop: StopFlag | None = None,
) -> tuple[
    Literal["captured", "uncapturable", "open"],
    float | None,
    tuple[str, ...],
    int,
    int,
    tuple[str, ...] | None,
]: ...
