"""The lead and the best moves: the engine's search, told what the reader proves."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from goeval._core.board import validate_limits
from goeval.errors import GoevalError
from goeval.estimate.cache import Cache
from goeval.estimate.context import Context, chosen
from goeval.estimate.estimator import Estimator
from goeval.estimate.inputs import index_of, vertex_at
from goeval.estimate.search import MOST_VISITS, Candidate, Proof, Search
from goeval.go.board import Board, check_board, opponent
from goeval.go.budget import Budget
from goeval.pickles import stored
from goeval.rules import AREA, parse_rules
from goeval.status.groups import Group, assess

FOR_READING = 0.04  # of the limit
_FEWEST, _SHORTEST = 40, 0.1  # visits and seconds, below which the search gets the whole limit
_SYMMETRIES = 4  # of the root, whose mean policy is right more often than one
_FEWEST_MOVES = 10  # listed, though they had no visit
_REACH = 2  # steps from a group, within which a move may undo what is proved of it


@stored
@dataclass(frozen=True, slots=True, eq=False)
class Evaluation:
    """Black's `lead` in points after komi, `winrate` and `ownership`, as means over the `visits`.

    `moves` are those of the side to play, best first. All of it is an estimate.
    """

    lead: float
    winrate: float
    ownership: NDArray[np.float32]
    moves: tuple[Candidate, ...]
    visits: int


def evaluate(
    board: Board,
    *,
    komi: float = 0.0,
    rules: str | None = None,
    to_play: str | None = None,
    time: float | None = None,
    nodes: int | None = None,
    threads: int = 1,
    estimator: Estimator | None = None,
) -> Evaluation:
    """Who leads, who owns what, and where to play. It counts by area, unless `rules` say otherwise.

    It searches for one second, unless `time` or `nodes` is given. Here a node is a visit, which is
    one evaluation by the estimator. With `nodes` alone, results repeat for the same `threads`.
    """
    check_board(board)
    validate_limits(time, nodes)
    context = context_of(komi, rules, estimator)
    if to_play is not None:
        board = board.copy()
        board.to_play = to_play
    visits, area = nodes or MOST_VISITS, math.prod(board.size)
    # The search stops at its visits. The reader's nodes are cheaper, and are counted apart.
    budget = Budget(math.inf if nodes and time is None else time, threads=threads)
    groups = []
    if _is_ample(board, budget, visits):
        share = budget.part(FOR_READING, FOR_READING * visits * area)
        groups = assess(board, context, share, 1).groups
    return search_knowing(board, groups, context, budget, visits)


def context_of(komi: float, rules: str | None, estimator: Estimator | None) -> Context:
    """From a caller's arguments, which it checks."""
    if not (isinstance(komi, float | Real) and abs(komi) < 1e6):
        raise GoevalError(f"the komi must be a number, not {komi!r:.40}")
    return Context(chosen(estimator, 1), AREA if rules is None else parse_rules(rules), komi)


def search_knowing(
    board: Board,
    groups: Iterable[Group],
    context: Context,
    budget: Budget,
    visits: int = MOST_VISITS,
) -> Evaluation:
    """For a caller that has the groups already."""
    search = new_search(board, Cache(context), budget, visits)
    take_proofs(search, groups)
    search.run(budget, visits)
    moves = (m for k, m in enumerate(search.candidates()) if m.visits or k < _FEWEST_MOVES)
    return Evaluation(search.lead, search.winrate, search.ownership(), tuple(moves), search.visits)


def new_search(
    board: Board,
    cache: Cache,
    budget: Budget,
    visits: int = MOST_VISITS,
    earlier: Search | None = None,
) -> Search:
    """Of the whole board, with as good an evaluation of its root as these limits afford."""
    is_ample = _is_ample(board, budget, visits)
    estimate = cache.context.estimate([board], _SYMMETRIES)[0] if is_ample else None
    return Search(board, cache, earlier=earlier, estimate=estimate)


def _is_ample(board: Board, budget: Budget, visits: int) -> bool:
    seconds, nodes, _ = budget.limits()
    return (
        seconds >= _SHORTEST and min(visits, (nodes or math.inf) / math.prod(board.size)) >= _FEWEST
    )


def take_proofs(search: Search, groups: Iterable[Group]) -> None:
    """Gives a search the proved statuses among these."""
    board = search.board
    for group in groups:
        if group.certainty == "estimated" or group.ko:
            continue
        own = 1.0 if group.colour == "b" else -1.0
        alive, dead = dict.fromkeys(group.stones, own), dict.fromkeys(group.stones, -own)
        if group.status != "unsettled":
            search.know(Proof(dead if group.status == "dead" else alive))
            continue
        points = np.array(np.divmod(np.arange(math.prod(board.size)), board.size[0])).T
        stones = points[[index_of(board, stone) for stone in group.stones]]
        steps = np.abs(points[:, None] - stones).sum(2).min(1)
        zone = {vertex_at(board, index) for index in np.flatnonzero(steps <= _REACH).tolist()}
        zone = (zone | {group.attack, group.defence}) - {"PASS"}
        if group.attack != "PASS":
            search.know(Proof(dead, opponent(group.colour), group.attack, zone))
        if group.defence != "PASS":
            search.know(Proof(alive, group.colour, group.defence, zone))
