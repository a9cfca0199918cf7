"""The search of a position that was set up to show a fight, where the rest is no matter."""

from goeval._core.board import colour_of, point_of
from goeval.estimate.context import Context
from goeval.estimate.search import Search
from goeval.go.board import Board
from goeval.go.budget import Budget
from goeval.go.position import as_group
from goeval.play.evaluation import take_proofs
from goeval.reading.ownership import OwnershipSearch
from goeval.status.fights import fights_of
from goeval.status.judge import Judge


def is_set_up(board: Board) -> bool:
    """Were White's first stones placed together, as a client places those of a problem?"""
    start, colours = board.copy(), "".join(colour for colour, _ in board.moves)
    for _ in colours:
        start.undo()
    return "O" in start.to_diagram() or colours.lstrip("b").startswith("ww")


def search_of_fight(board: Board, context: Context, budget: Budget) -> Search | None:
    """Of the most urgent one, if any is unsettled. Its win rate is that of the fight."""
    judge = Judge(board, context)
    fight = next(iter(fights_of(board, judge.read_all(budget, to_the_limit=True))), None)
    if fight is None or fight.status != "unsettled":
        return None
    position = judge.position
    sides = [
        as_group(position.chain(point_of(board, stone)) for stone in stones)
        for stones in filter(None, (fight.stones, fight.against))
    ]
    search = OwnershipSearch(position, sides, colour_of(board.to_play), context)
    search.suggest(fight.defence if fight.colour == board.to_play else fight.attack, 0.5)
    take_proofs(search, [fight])
    return search
