"""Which moves get a search, and which of them become moments."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from goeval.estimate.cache import Cache
from goeval.review.comparing import SHALLOW, Comparison, compared, examined, searched
from goeval.review.following import FEWEST_STONES, GamePosition, distance, sign
from goeval.review.workers import Workers

_LEAST_INTEREST = 6.5  # points, with the stones that turned
_SUSPECTS = 3.5  # moves that get a shallow search, for each moment that is wanted
_SUSPECTS_OF_A_CHANCE = 2  # so that a fight which is long ignored leaves room for others
_SPARE = 2  # chances that get a deep search, in case others turn out to be cheap
_A_STONE = 0.5  # points: a lost fight has more to teach than its cost says
_SAME_FIGHT, _SAME_POINT = 40, 12  # moves apart, at most

Moves = dict[int, Comparison]  # by their numbers


def plain_moves(positions: list[GamePosition]) -> Iterator[int]:
    """Those that are legal, and alone lead from one position to the next."""
    for move in range(1, len(positions)):
        board, after = positions[move - 1].board.copy(), positions[move].board
        if after.moves and after.moves[-1][0] == board.to_play and board.is_legal(*after.moves[-1]):
            board.play(*after.moves[-1])
            if board == after:
                yield move


def search_suspects(
    moves: Moves, positions: list[GamePosition], most: int, cache: Cache, workers: Workers
) -> Moves:
    """The likeliest mistakes, compared again by a shallow search on either side."""

    def with_hindsight(move: int, each: Comparison) -> Comparison:
        """One evaluation may miss a refutation, which the game then shows."""
        fall = max(sign(each.colour) * (each.before.lead - at.lead) for at in positions[move:][:2])
        return replace(each, points=max(each.points, fall / 2))

    suspected = {move: with_hindsight(move, each) for move, each in moves.items()}
    suspected = {move: each for move, each in suspected.items() if _interest(each) > 1}
    some = (move for chance in chances(suspected) for move in chance[:_SUSPECTS_OF_A_CHANCE])
    suspects = _ranked(some, suspected)[: int(_SUSPECTS * max(most, 10))]
    around = {move - 1: moves[move].before for move in suspects}
    around |= {move: moves[move].lost.at for move in suspects}
    numbers = sorted(around)
    found = workers.run(
        "trying other moves", lambda n: searched(around[n], SHALLOW, cache, workers), numbers
    )
    outlooks = dict(zip(numbers, found, strict=True))
    return {
        move: compared(outlooks[move - 1], outlooks[move], is_searched=True) for move in suspects
    }


def examine_costliest(moves: Moves, most: int, cache: Cache, workers: Workers) -> Moves:
    """The worst move of each of the main chances, in depth."""
    likely = {move: each for move, each in moves.items() if _interest(each) >= _LEAST_INTEREST / 2}
    numbers = [chance[0] for chance in chances(likely)][: most + _SPARE]
    found = workers.run(
        "reading the fights", lambda move: examined(moves[move], cache, workers), numbers
    )
    return dict(zip(numbers, found, strict=True))


def costly(moves: Moves) -> Moves:
    return {move: each for move, each in moves.items() if _interest(each) >= _LEAST_INTEREST}


def chances(moves: Moves, first: Iterable[int] = ()) -> list[list[int]]:
    """One player's moves that missed each chance: the worst first, unless `first` names some.

    Where both players missed a chance, the one who lost less by it comes after all other chances.
    """
    found: list[list[int]] = []
    for move in dict.fromkeys([*_ranked(first, moves), *_ranked(moves, moves)]):
        same = (c for c in found if is_same_chance(moves[c[0]], moves[move], abs(c[0] - move)))
        if chance := next(same, None):
            chance.append(move)
        else:
            found.append([move])
    halves = (
        [move for move in chance if (moves[move].colour == moves[chance[0]].colour) == is_worse]
        for is_worse in (True, False)
        for chance in found
    )
    return [half for half in halves if half]


def is_same_chance(one: Comparison, other: Comparison, gap: int) -> bool:
    """The same stones turned, or with few of those, the same place was left alone."""
    fewest, most = sorted([len(one.turned), len(other.turned)])
    shared, apart = len(one.turned & other.turned), distance(one.board, one.better, [other.better])
    if fewest >= FEWEST_STONES:
        return gap <= _SAME_FIGHT and 2 * shared >= most
    is_same_move = one.colour == other.colour and not apart
    return gap <= (_SAME_FIGHT if is_same_move else _SAME_POINT) and apart < 2


def _ranked(numbers: Iterable[int], moves: Moves) -> list[int]:
    """Of equal misses, the last chance is the one that mattered."""
    return sorted(numbers, key=lambda move: (-_interest(moves[move]), -move))


def _interest(each: Comparison) -> float:
    stones = len(each.turned)
    return each.points + (_A_STONE * stones if stones >= FEWEST_STONES else 0)
