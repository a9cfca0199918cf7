"""What each move cost, and which moves missed the same chance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goeval._core import board as core
from goeval.estimate.estimator import Estimate
from goeval.estimate.inputs import index_of, vertex_at
from goeval.go.board import Board
from goeval.review.positions import GamePosition, Look, played
from goeval.review.workers import Workers

LEAST_POINTS = 5.0
_ALTERNATIVES = 2
TURNED = 0.5  # a change of ownership, of the 2 from one side to the other
_NOISE = 0.15  # in a change of ownership
# Moves. After a longer gap a chance is a new one, unless the same point is still the key.
_GAP, _LONG_GAP = 4, 8
_ALIKE = 0.65  # the cosine between two moves' changes of ownership
_EMPTY_WEIGHT = 0.4  # in that cosine: two fights in one area differ by their stones
_STONE_WEIGHT = 0.4  # of the change on stones, which a small estimator's lead understates


class _Method(NamedTuple):
    """How moves are judged."""

    # Of the estimator's own figure for the move, the fall in its lead, and the alternatives' gain.
    weights: tuple[float, float, float]
    suspects: int  # moves that are looked into, for each moment that is wanted
    repeats: int  # the most of them that are close together and about the same stones
    plies: int  # that the policy plays on


# The built-in network estimates each move's cost. KataGo does not, so more must be played out.
_WITH_COSTS = _Method((0.85, 0.05, 0.35), suspects=5, repeats=3, plies=2)
_WITHOUT_COSTS = _Method((0.0, 0.3, 0.6), suspects=10, repeats=2 * _LONG_GAP + 1, plies=3)


def _method(at: GamePosition) -> _Method:
    return _WITHOUT_COSTS if at.estimate.cost is None else _WITH_COSTS


@dataclass(frozen=True, slots=True, eq=False)
class Mistake:
    """Points of the board are the core's."""

    move: int
    points: float
    better: int  # in the estimator's opinion
    change: NDArray[np.float32]  # how far each point's ownership turned against the mover
    span: tuple[int, int]  # the first and last move at which the same chance was missed
    for_stones: float  # the part of `points` that rests on the stones which turned
    instead: Estimate | None  # after the better move

    def turned(self, before: GamePosition, colour: int, least: float = TURNED) -> list[int]:
        """The stones of this colour whose chances the move changed."""
        points = np.flatnonzero(self.change >= least).tolist()
        return [p for p in points if before.position.colour[p] == colour]


def plain_moves(positions: list[GamePosition]) -> Iterator[int]:
    """Those that are legal, and alone lead from one position to the next."""
    for move in range(1, len(positions)):
        board, after = positions[move - 1].board.copy(), positions[move].board
        if after.moves and after.moves[-1][0] == board.to_play and board.is_legal(*after.moves[-1]):
            board.play(*after.moves[-1])
            if board == after:
                yield move


def mistakes(
    positions: list[GamePosition], moves: list[int], most: int, look: Look, workers: Workers
) -> list[Mistake]:
    """Of these moves, the costliest first, with one for each chance however often it was missed."""
    costs = {move: cost_of(positions[move - 1], positions[move]) for move in moves}
    changes = {move: _change(positions, move) for move in moves}
    rough = {move: costs[move] + _for_stones(changes[move], positions, move) for move in moves}
    ranked = sorted((move for move in moves if rough[move] > 1), key=lambda move: -rough[move])
    shapes = {move: _shape(changes[move], positions[move - 1]) for move in ranked}
    suspects = _suspects(shapes, _method(positions[0]), max(most, 10))
    found = workers.run("trying other moves", lambda m: compared(positions, m, look), suspects)
    changes |= {each.move: each.change for each in found}
    found = workers.run("playing on", lambda each: _played_on(each, positions, look), found)
    # The rest get no second look, but may still be part of a span.
    costs |= {each.move: each.points for each in found}
    later = changes | {each.move: each.change for each in found}
    both = {
        move: np.stack([_shape(seen[move], positions[move - 1]) for seen in (changes, later)])
        for move in moves
        if costs[move] >= LEAST_POINTS
    }
    return _with_spans(found, both)[:most]


def _with_spans(found: list[Mistake], shapes: dict[int, NDArray[np.float32]]) -> list[Mistake]:
    """Two moves missed the same chance if their changes are alike, at once or after playing on."""
    kept, keys, left = [], {each.move: each.better for each in found}, dict(shapes)
    # Of equal misses, the last chance is the one that mattered.
    for mistake in sorted(found, key=lambda each: (each.points, each.move), reverse=True):
        if (shape := left.pop(mistake.move, None)) is None:
            continue
        first = last = mistake.move
        for other in sorted(left, key=lambda other: abs(other - mistake.move)):
            gap = _LONG_GAP if keys.get(other) == mistake.better else _GAP
            if first - gap <= other <= last + gap and (shape * left[other]).sum(1).max() > _ALIKE:
                first, last = min(first, other), max(last, other)
                del left[other]
        kept.append(replace(mistake, span=(first, last)))
    return kept


def _suspects(shapes: dict[int, NDArray[np.float32]], method: _Method, moments: int) -> list[int]:
    """The first of these moves. One fight that is long ignored must not take all the places."""
    found: list[int] = []
    for move, shape in shapes.items():
        if len(found) == method.suspects * moments:
            break
        near = (other for other in found if abs(other - move) <= _LONG_GAP)
        if sum(shape @ shapes[other] > _ALIKE for other in near) < method.repeats:
            found.append(move)
    return found


def cost_of(before: GamePosition, after: GamePosition, gain: float | None = None) -> float:
    """The points that the move between these lost. Other moves would `gain` so much over it.

    The fall in the lead is a noisy figure by itself: the side to move changes with it.
    """
    colour, vertex = after.board.moves[-1]
    estimate, own = before.estimate, 0.0
    fall = (estimate.lead - after.estimate.lead) * (1 if colour == "b" else -1)
    if estimate.cost is not None:
        own = float(estimate.cost[index_of(before.board, vertex)])
    figures = own, fall, fall if gain is None else gain
    return float(np.dot(_method(before).weights, figures)) + _proved_cost(before, after)


def compared(positions: list[GamePosition], move: int, look: Look) -> Mistake:
    """With the positions after the policy's first choices."""
    before, after = positions[move - 1], positions[move]
    colour, played = after.board.moves[-1]
    sign, change = 1 if colour == "b" else -1, _change(positions, move)
    tried: dict[int, Estimate] = {}
    for other in before.likeliest_moves()[:_ALTERNATIVES]:
        board, vertex = before.board.copy(), core.vertex_of(before.board, other)
        if board.is_legal(colour, vertex):
            board.play(colour, vertex)
            tried[other] = after.estimate if vertex == played else look([board])[0]
    gains = {other: sign * (found.lead - after.estimate.lead) for other, found in tried.items()}
    others = [other for other in gains if tried[other] is not after.estimate]
    better = max(others, key=gains.__getitem__, default=core.PASS_POINT)
    if others:
        points = before.position.points
        change[points] += sign * (tried[better].ownership - before.estimate.ownership).ravel() / 2
    cost = cost_of(before, after, float(np.mean([*gains.values()] or 0)))
    for_stones = _for_stones(change, positions, move)
    total, span = round(cost + for_stones, 1), (move, move)
    return Mistake(move, total, better, change, span, for_stones, tried.get(better))


def _played_on(mistake: Mistake, positions: list[GamePosition], look: Look) -> Mistake:
    """One look often misses that stones are lost, so the policy plays on after both moves."""
    before, after = positions[mistake.move - 1], positions[mistake.move]
    sign, instead = 1 if before.board.to_play == "b" else -1, played(before.board, mistake.better)
    plies, seen = _method(before).plies, mistake.instead or look([instead])[0]
    lead, owners = _later(after.board, after.estimate, plies, look)
    better_lead, better_owners = _later(instead, seen, plies, look)
    change = sign * (before.corrections - after.corrections)
    change[before.position.points] += sign * (better_owners - owners)
    gain = sign * (better_lead - lead) + _proved_cost(before, after)
    cost = mistake.points - mistake.for_stones
    for_stones = _for_stones(change, positions, mistake.move)
    points = round((cost + gain) / 2 + for_stones, 1)
    return replace(mistake, points=points, change=change, for_stones=for_stones)


def _later(
    board: Board, now: Estimate, plies: int, look: Look
) -> tuple[float, NDArray[np.float32]]:
    """The lead and the ownership, as means of this position and the next few."""
    board, seen = board.copy(), [now]
    for _ in range(plies):
        likeliest = (vertex_at(board, int(i)) for i in np.argsort(-seen[-1].policy, kind="stable"))
        board.play(board.to_play, next(v for v in likeliest if board.is_legal(board.to_play, v)))
        seen += look([board])
    owners = np.mean([each.ownership.ravel() for each in seen], axis=0)
    return sum(each.lead for each in seen) / len(seen), owners


def _for_stones(change: NDArray[np.float32], positions: list[GamePosition], move: int) -> float:
    """Points for the stones that turned, unless a proof has counted them already."""
    before, after = positions[move - 1], positions[move]
    stones = np.isin(before.position.colour, (1, 2)) & (before.corrections == after.corrections)
    return _STONE_WEIGHT * float(np.maximum(change[stones] - 2 * _NOISE, 0).sum())


def _proved_cost(before: GamePosition, after: GamePosition) -> float:
    """What proofs add to the estimator's figure: a fight that it missed was lost, or was won."""
    mover = core.colour_of(before.board.to_play)
    stays = np.equal(before.position.colour, after.position.colour)
    cost = float((before.corrections - after.corrections)[stays].sum()) * (1 if mover == 1 else -1)
    for group in before.groups:
        if group.fate == "unsettled" and group.certainty != "estimated":
            now = after.by_stone.get(group.anchor)
            is_settled = now is None or now.fate != "unsettled"
            if is_settled and bool(now and now.lives) == (group.colour == mover):
                cost -= 2 * len(group.stones)
    return cost


def _shape(change: NDArray[np.float32], before: GamePosition) -> NDArray[np.float32]:
    shape = (change - np.float32(_NOISE)).clip(min=0)
    shape[np.equal(before.position.colour, 0)] *= _EMPTY_WEIGHT
    shape /= np.linalg.norm(shape) + 1e-9
    return shape


def _change(positions: list[GamePosition], move: int) -> NDArray[np.float32]:
    """How far each point's ownership turned against the mover."""
    change = positions[move - 1].owners - positions[move].owners
    return change if positions[move - 1].board.to_play == "b" else -change
