"""Which moves get a search, and which of them become moments."""

from collections.abc import Iterable, Iterator

from goeval.estimate.cache import Cache
from goeval.review.comparing import COSTLY, Comparison, compared, examined, played_on
from goeval.review.following import FEWEST_STONES, GamePosition, distance
from goeval.review.workers import Workers

_LEAST_INTEREST = 7.0  # points, with the stones that turned
_SPARE = 4  # chances that get a deep search, in case others turn out to be cheap
_A_STONE = 1.0  # points: a lost fight has more to teach than its cost says
_SAME_STONES = 0.7
_SAME_FIGHT, _SAME_POINT = 40, 12  # moves apart, at most

Moves = dict[int, Comparison]  # by their numbers


def _plain_moves(positions: list[GamePosition], first: int) -> Iterator[int]:
    """Those that are legal, and alone lead from one position to the next."""
    for move in range(first, len(positions)):
        board, after = positions[move - 1].board.copy(), positions[move].board
        if after.moves and after.moves[-1][0] == board.to_play and board.is_legal(*after.moves[-1]):
            board.play(*after.moves[-1])
            if board == after:
                yield move


def rate(positions: list[GamePosition], first: int, cache: Cache, workers: Workers) -> Moves:
    """Each plain move from the `first` on, beside the policy's."""
    lines = workers.run("playing on", lambda at: played_on(at, cache), positions)
    return {m: compared(lines[m - 1][1], lines[m][0]) for m in _plain_moves(positions, first)}


def examine_costliest(moves: Moves, most: int, cache: Cache, workers: Workers) -> Moves:
    """The worst move of each of the main chances, in depth."""
    numbers = [chance[0] for chance in _chances(_suspects(moves))][: most + _SPARE]
    pairs = [(moves[move].before, moves[move].lost.at) for move in numbers]
    found = workers.run("reading the fights", lambda pair: examined(*pair, cache, workers), pairs)
    return dict(zip(numbers, found, strict=True))


def spans(moves: Moves, deep: Moves) -> dict[int, tuple[int, int]]:
    """Each move that is worth a moment, with the first and the last that missed its chance."""
    costly = {m: each for m, each in deep.items() if each.points >= COSTLY}
    costly = {m: each for m, each in costly.items() if _interest(each) >= _LEAST_INTEREST}
    others = {move: each for move, each in _suspects(moves).items() if move not in deep}
    found = _chances(others | costly, first=costly)
    return {chance[0]: (min(chance), max(chance)) for chance in found if chance[0] in costly}


def _suspects(moves: Moves) -> Moves:
    return {move: each for move, each in moves.items() if _interest(each) >= _LEAST_INTEREST / 2}


def _chances(moves: Moves, first: Iterable[int] = ()) -> list[list[int]]:
    """One player's moves that missed each chance: the worst first, unless `first` names some.

    Where both players missed a chance, the one who lost less by it comes after all other chances.
    """
    found: list[list[int]] = []
    for move in dict.fromkeys([*_ranked(first, moves), *_ranked(moves, moves)]):
        same = (c for c in found if _is_same_chance(moves[c[0]], moves[move], abs(c[0] - move)))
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


def _is_same_chance(one: Comparison, other: Comparison, gap: int) -> bool:
    """The same stones turned, or with few of those, the same place was left alone."""
    fewest, most = sorted([len(one.turned), len(other.turned)])
    shared, apart = len(one.turned & other.turned), distance(one.board, one.better, [other.better])
    if fewest >= FEWEST_STONES:
        return gap <= _SAME_FIGHT and shared >= _SAME_STONES * most
    is_same_move = one.colour == other.colour and not apart
    return gap <= (_SAME_FIGHT if is_same_move else _SAME_POINT) and apart < 2


def _ranked(numbers: Iterable[int], moves: Moves) -> list[int]:
    """Of equal misses, the last chance is the one that mattered."""
    return sorted(numbers, key=lambda move: (-_interest(moves[move]), -move))


def _interest(each: Comparison) -> float:
    stones = len(each.turned)
    return each.points + (_A_STONE * stones if stones >= FEWEST_STONES else 0)
