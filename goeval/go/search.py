"""Reads one string ahead to a fixed depth."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from goeval._core.entropy import Candidates, run_search
from goeval.go.board import Board, Point, check_board, opponent, parse_colour
from goeval.go.evaluators import EvaluatorLike, resolve_evaluator
from goeval.go.notebook import Pictured
from goeval.pickles import stored


@stored
@dataclass(frozen=True, slots=True)
class SearchResult(Pictured):
    """What best play does to a string within `depth` plies, the deepest search that finished.

    "uncapturable" means that the defender forces a pass-alive string. While the outcome is "open",
    `value` is the evaluator's score at the end of `line`; otherwise it is None. `certainty` is
    "proved-given-walls" when the outcome is proved only if the losing side keeps to `region`,
    which is otherwise empty.
    """

    outcome: Literal["captured", "uncapturable", "open"]
    value: float | None
    line: tuple[str, ...]
    nodes: int
    certainty: Literal["proved", "proved-given-walls", "estimated"]
    depth: int
    region: tuple[str, ...]


def search(
    board: Board,
    point: Point,
    depth: int = 6,
    evaluator: EvaluatorLike = "entropy",
    *,
    to_play: str | None = None,
    region: Iterable[Point] | None = None,
    time: float | None = None,
    nodes: int | None = None,
) -> SearchResult:
    """Alpha-beta on the string at `point`: the attacker lowers its score, the defender raises it.

    The attacker starts unless `to_play` says otherwise. Either side may pass, or play near the
    string, or in `region` if one is given. The rules are simple ko without suicide, whatever the
    board's options. At a limit of `time` seconds or `nodes`, the last finished depth is returned.
    """
    check_board(board)
    outcome, value, line, searched, reached, kept_to = run_search(
        Candidates(board, point, region), resolve_evaluator(evaluator), depth, to_play, time, nodes
    )
    found = SearchResult(
        outcome,
        value,
        line,
        searched,
        "estimated" if outcome == "open" else "proved" if kept_to is None else "proved-given-walls",
        reached,
        kept_to or (),
    )
    target = board.string(point)
    first = opponent(target.colour) if to_play is None else parse_colour(to_play)
    return found._on(board, first, line, target.stones, f"{outcome} ({found.certainty})")


def leaf_score(board: Board, point: Point, evaluator: EvaluatorLike = "entropy") -> float:
    """What `search` makes of this position at a leaf: infinite when pass-alive, else finite.

    With `Candidates(root, point).moves(board)`, this is all that another search needs to agree
    with the compiled one. Passes only use up depth, and a quicker capture or life is better.
    """
    value = search(board, point, 0, evaluator, to_play=board.to_play).value
    return float("inf") if value is None else value
