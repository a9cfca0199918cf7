"""A move beside the best other one. The engine alone decides the cost, the move and the stones."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from goeval.estimate.cache import Cache
from goeval.estimate.estimator import Estimate
from goeval.estimate.inputs import index_of, vertex_at
from goeval.estimate.search import Search
from goeval.estimate.tree import Values
from goeval.go.board import Board, Colour, String, opponent
from goeval.play.evaluation import take_proofs
from goeval.review.following import FEWEST_STONES, GamePosition, after, distances, judged, sign
from goeval.review.workers import Workers
from goeval.status.groups import Group

SHALLOW, DEEP = 12, 44  # visits
NEAR = 3.0  # the distance within which a move bears on stones
COSTLY = 5.0  # points
TURNED = 0.5  # a change of ownership, of the 2 from one side to the other
_PLIES = 3
_COST_WEIGHT = 0.55  # of the estimator's own figure for a move, beside that of a few plies
_LOCAL_REPLIES = 4
_HINTS_PRIOR = 0.1
_AS_GOOD = 2.0  # points: so near the best, a move that is proved to win a fight teaches more


@dataclass(frozen=True, slots=True, eq=False)
class Outlook:
    """What a search expects of a position. The lead and the ownership are Black's."""

    at: GamePosition
    lead: float
    owners: Values
    line: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Comparison:
    """`kept` follows the `better` move, and `lost` the one played. They may be the same move."""

    before: GamePosition
    played: str
    better: str
    points: float
    kept: Outlook
    lost: Outlook

    @property
    def board(self) -> Board:
        return self.before.board

    @property
    def colour(self) -> Colour:
        return self.board.to_play

    @property
    def reply(self) -> str:
        return self.lost.line[0]

    @cached_property
    def swing(self) -> Values:
        """How much more of each point the better move gets."""
        return sign(self.colour) * (self.kept.owners - self.lost.owners)

    @cached_property
    def swings(self) -> dict[String, float]:
        """The same for each string on the board."""
        board, swing = self.board, self.swing.tolist()
        return {
            string: sum(swing[index_of(board, p)] for p in string.stones) / len(string.stones)
            for string in board.strings()
        }

    @cached_property
    def turned(self) -> set[str]:
        """The stones whose fate the move changed."""
        swings = replace(self).swings  # not kept, since every move of a game is asked
        return {p for s, swing in swings.items() if swing >= TURNED for p in s.stones}


def played_on(at: GamePosition, cache: Cache) -> tuple[Outlook, Outlook]:
    """Means along the policy's next moves: from the position itself, and from after the first.

    So the move played and the policy's are followed equally far, and their errors cancel.
    """
    board, estimates, line = at.board.copy(), [at.estimate], []
    while True:
        ranking = (
            vertex_at(board, int(i)) for i in np.argsort(-estimates[-1].policy, kind="stable")
        )
        line.append(next(move for move in ranking if board.is_legal(board.to_play, move)))
        if len(line) > _PLIES:
            break
        board.play(board.to_play, line[-1])
        estimates += cache.estimate([board])

    def mean(some: list[Estimate]) -> Outlook:
        lead = fmean(each.lead for each in some) - at.estimate.lead
        owners = np.mean([each.ownership for each in some], 0) - at.estimate.ownership
        return Outlook(at, at.lead + lead, (at.owners + owners.ravel()).clip(-1, 1), tuple(line))

    return mean(estimates[:-1]), mean(estimates[1:])


def searched(at: GamePosition, visits: int, cache: Cache, workers: Workers) -> Outlook:
    search = _search(at, visits, cache, workers)
    return Outlook(at, search.lead, search.ownership().ravel(), search.candidates()[0].line)


def outlook_after(board: Board, move: str, visits: int, cache: Cache, workers: Workers) -> Outlook:
    at = judged(after(board, move), cache.context, workers)
    return searched(at, visits, cache, workers)


def compared(best: Outlook, lost: Outlook) -> Comparison:
    """From `played_on` at the positions on either side of a move."""
    at, played, (better, *line) = best.at, lost.at.board.moves[-1][1], best.line
    fall = sign(at.board.to_play) * (best.lead - lost.lead)
    if (costs := at.estimate.cost) is not None:
        fall += _COST_WEIGHT * (float(costs[index_of(at.board, played)]) - fall)
    points = round(max(0.0, fall), 1) if better != played else 0.0
    kept, lost = _with_proofs(replace(best, line=tuple(line)), lost)
    return Comparison(at, played, better, points, kept, lost)


def examined(
    before: GamePosition, later: GamePosition, cache: Cache, workers: Workers
) -> Comparison:
    """The move between these, in depth. Searches are of one size, so that none is flattered."""
    played, mover = later.board.moves[-1][1], sign(before.board.to_play)

    def outlook(point: str) -> Outlook:
        if point == played and later.board.to_play != before.board.to_play:
            return searched(later, DEEP, cache, workers)
        return outlook_after(before.board, point, DEEP, cache, workers)

    lost = outlook(played)
    # The opponent's key point is often the mover's too, and the policy may not see that.
    candidates = _search(before, DEEP, cache, workers, lost.line[0]).candidates()
    better = next((each.move for each in candidates if each.move != played), played)
    kept = outlook(better)
    if (vital := _vital_point(before, lost.at)) and vital not in (played, better):
        other = outlook(vital)
        if mover * other.lead > max(mover * kept.lead - _AS_GOOD, mover * lost.lead):
            better, kept = vital, other
    if (gain := mover * (kept.lead - lost.lead)) <= 0:
        return Comparison(before, played, played, 0.0, lost, lost)
    if (kill := _vital_point(lost.at, kept.at)) and kill != lost.line[0]:
        lost = replace(lost, line=(kill,))  # a proof stands only for the move that it starts with
    return Comparison(before, played, better, round(gain, 1), *_with_proofs(kept, lost))


def first_moves(
    move: Comparison, points: Iterable[str], cache: Cache, workers: Workers
) -> dict[str, float]:
    """Roughly what each of these, and of the engine's own, loses beside the better move."""
    search = _search(move.before, DEEP, cache, workers, move.reply)  # as `examined` had it
    for point in move.better, *points:
        search.visit(point)
    leads = {
        each.move: sign(move.colour) * each.lead for each in search.candidates() if each.visits
    }
    return {point: leads[move.better] - lead for point, lead in leads.items()}


def instead(
    move: Comparison, point: str, cache: Cache, workers: Workers
) -> tuple[Comparison, float]:
    """With this for the better move, searched as deeply, and what it loses beside that."""
    kept, lost = _with_proofs(outlook_after(move.board, point, DEEP, cache, workers), move.lost)
    loss = sign(move.colour) * (move.kept.lead - kept.lead)
    return replace(move, better=point, kept=kept, lost=lost), loss


def met_there(move: Comparison, cache: Cache, workers: Workers) -> Comparison:
    """With the opponent replying near the better move, if it can afford to."""
    at, away = move.lost.at, distances(move.board, [move.better])
    board, search = at.board, Search(at.board, cache)
    likeliest = np.argsort(-at.estimate.policy[:-1] * (away <= NEAR), kind="stable")
    near = {
        move.better,
        *(vertex_at(board, int(i)) for i in likeliest[:_LOCAL_REPLIES] if away[i] <= NEAR),
    }
    if not (legal := sorted(p for p in near - {"PASS"} if board.is_legal(board.to_play, p))):
        return move
    take_proofs(search, at.groups)
    search.restrict(dict.fromkeys(legal, 1 / len(legal)))
    search.run(workers.budget(DEEP * search.nodes_a_visit))
    # A mere forcing move would show nothing, so what it gains there counts twice.
    opponents = sign(board.to_play)
    best = max(
        search.candidates(),
        key=lambda c: opponents * (c.lead + search.ownership(c.move).ravel() @ (away <= 2 * NEAR)),
    )
    if opponents * (move.lost.lead - best.lead) > max(_AS_GOOD, move.points / 2):
        return move
    lost = replace(move.lost, owners=search.ownership(best.move).ravel(), line=best.line)
    return replace(move, lost=_with_proofs(move.kept, lost)[1])


def _with_proofs(kept: Outlook, lost: Outlook) -> tuple[Outlook, Outlook]:
    """A search may leave a fight for later, but where proofs differ, they say who can win it."""
    first, second = _proved(kept.at), _proved(lost.at)
    if not (first * second < 0).any():
        return kept, lost
    return (
        replace(kept, owners=np.where(first * second < 0, first, kept.owners)),
        replace(lost, owners=np.where(first * second < 0, second, lost.owners)),
    )


def _proved(at: GamePosition) -> Values:
    """Who is proved to own each stone, or 0. An open fight goes to the side to move."""
    owners = np.zeros_like(at.owners)
    for group in at.groups:
        if group.certainty != "estimated" and not group.ko:
            winners = {"unsettled": at.board.to_play, "dead": opponent(group.colour)}
            stones = [index_of(at.board, stone) for stone in group.stones]
            owners[stones] = sign(winners.get(group.status, group.colour))
    return owners


def _vital_point(at: GamePosition, other: GamePosition) -> str | None:
    """The reader's move for the largest group that is proved to go the other way in `other`."""
    differs = _proved(at) * _proved(other) < 0
    groups = [group for group in at.groups if differs[index_of(at.board, group.stones[0])]]
    groups.sort(key=lambda group: -len(group.stones))
    return next(filter(None, (_readers_move(at.board, group) for group in groups)), None)


def _readers_move(board: Board, group: Group) -> str | None:
    move = group.defence if group.colour == board.to_play else group.attack
    is_worth_it = move != "PASS" and len(group.stones) >= FEWEST_STONES
    return move if is_worth_it and board.is_legal(board.to_play, move) else None


def _search(at: GamePosition, visits: int, cache: Cache, workers: Workers, *hints: str) -> Search:
    """It gets the reader's proofs. It tries the reader's moves, and the one that the game had."""
    search = Search(at.board, cache)
    take_proofs(search, at.groups)
    for move in filter(None, (_readers_move(at.board, group) for group in at.groups)):
        search.suggest(move, _HINTS_PRIOR)
    for move in filter(None, [*hints, at.sequel]):
        search.suggest(move, min(_HINTS_PRIOR, float(at.estimate.policy.max()) / 2))
    search.run(workers.budget(visits * search.nodes_a_visit))
    return search
