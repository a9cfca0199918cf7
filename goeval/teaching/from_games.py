"""A game's mistakes as drills, in which every move that keeps the result is right."""

import os
from dataclasses import replace

from goeval.estimate.cache import Cache
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.estimate.inputs import index_of
from goeval.go.board import Board
from goeval.play.people import human_chances
from goeval.records.record import Record
from goeval.review.comparing import outlook_after
from goeval.review.following import sign
from goeval.review.game import Review, review_game
from goeval.review.level import STRONGER, level_of
from goeval.review.lines import to_the_winner
from goeval.review.moment import Moment
from goeval.review.workers import Progress, Workers
from goeval.status.solution import Solution
from goeval.teaching.growing import Variation, as_variation
from goeval.teaching.trees import AnswerTree
from goeval.tsumego.difficulty import difficulty
from goeval.words.lessons import verdict

_LIKELY, _MOST_MOVES, _ENGINES = 0.01, 12, 4  # people's moves that are judged, and the policy's
_VISITS, _COST_WEIGHT = 24, 0.25  # the weight is of the estimator's own figure for a move
_LEAST_POINTS = 6.0  # of a mistake: with less, right and wrong are too close to tell apart
_RIGHT, _CLEARLY = 0.5, 0.2  # of its cost: the most that a right move loses, and a clear margin
# The chances that a somewhat stronger player tries a right move, and a good one too rare to judge.
_LEAST_RIGHT, _MOST_UNJUDGED = 0.05, 0.06
_MOST_UNCLEAR = 0.25  # of the tempting moves: near the line, a verdict is nearly a guess
_MOMENTS = 25  # more than a review shows, since few make a clear drill
_LONGEST = 5  # moves of a line
_CONFIDENCE = 0.9  # about how often KataGo agrees with a move that is called right


def problems(
    record: Record,
    *,
    colour: str | None = None,
    player: str | None = None,
    rank: str | None = None,
    estimator: Estimator | None = None,
    effort: float = 1,
    threads: int = 1,
    progress: Progress | None = None,
) -> list[AnswerTree]:
    """A problem for each mistake that the player could have avoided, the costliest first.

    The move that was played is the first of its wrong moves. The options are `review_game`'s.
    """
    review = review_game(
        record,
        estimator=estimator,
        colour=colour,
        player=player,
        rank=rank,
        most=_MOMENTS,
        effort=effort,
        threads=threads,
        progress=progress,
    )
    workers, cache = Workers(threads, effort, progress), Cache(Context.of(record.terms, estimator))
    found = workers.run(
        "composing problems", lambda m: _drill(review, m, cache, workers), review.moments
    )
    return [tree for tree in found if tree]


def _drill(review: Review, moment: Moment, cache: Cache, workers: Workers) -> AnswerTree | None:
    at, colour = review._positions[moment.move - 1], moment.colour
    board, level = at.board, level_of(review.ranks[colour], review._record.ranks[colour])
    # A problem's file cannot say that a ko has just been taken.
    if board.ko or moment.points < _LEAST_POINTS or moment.better == "PASS":
        return None
    chances = human_chances(board, at.estimate, level + STRONGER)
    strong = sorted(chances, key=lambda move: -at.estimate.policy[index_of(board, move)])
    tempting = [move for move in chances if chances[move] >= _LIKELY and move != moment.played]
    tried = moment.better, moment.played, *tempting[:_MOST_MOVES], *strong[:_ENGINES]
    outlooks = {
        move: outlook_after(board, move, _VISITS, cache, workers) for move in dict.fromkeys(tried)
    }
    known = at.estimate.cost
    costs = {} if known is None else {m: float(known[index_of(board, m)]) for m in chances}
    weight = _COST_WEIGHT if costs else 0.0
    leads = {
        move: (1 - weight) * sign(colour) * outlook.lead - weight * costs.get(move, 0.0)
        for move, outlook in outlooks.items()
    }
    losses = {move: max(leads.values()) - lead for move, lead in leads.items()}
    cost = losses[moment.played]
    right = [move for move, loss in losses.items() if loss <= _RIGHT * cost]
    narrow = [move for move, loss in losses.items() if abs(loss - _RIGHT * cost) < _CLEARLY * cost]
    scale = min(cost, costs.get(moment.played, cost))
    unjudged = {move: loss for move, loss in costs.items() if move not in losses}
    unclear = {*narrow, *(m for m, loss in unjudged.items() if loss < (_RIGHT + _CLEARLY) * scale)}
    if (
        cost < _LEAST_POINTS
        or moment.better not in right
        or sum(chances[move] for move in right) < _LEAST_RIGHT
        or len(unclear.intersection(tempting)) > _MOST_UNCLEAR * len(tempting)
        or sum(chances[m] for m in unjudged if unjudged[m] < _RIGHT * scale) > _MOST_UNJUDGED
    ):
        return None

    def variation(move: str) -> Variation:
        told = {moment.better: moment.line, moment.played: (move, *moment.punishment)}
        line = told.get(move) or (move, *outlooks[move].line)[:_LONGEST]
        line = to_the_winner(line) if move in right else (move, *to_the_winner(line[1:]))
        words = verdict(move in right, move in narrow, losses[move], move == moment.played)
        return as_variation(colour, line, words, right=move in right)

    order = sorted(losses, key=lambda move: move not in right)
    name = f"{os.path.basename(review._record._name)}, move {moment.move}"
    found = _solution(board, moment, right)
    return AnswerTree(name, board.copy(), found, tuple(map(variation, order)))


def _solution(board: Board, moment: Moment, right: list[str]) -> Solution:
    owner = board[moment.stones[0]] if moment.stake and moment.stones else None
    found = Solution(
        outcome="wins",
        ko=None,
        move=moment.better,
        line=moment.line,
        certainty="estimated",
        to_play=moment.colour,
        stones=tuple(stone for stone in moment.stones if board[stone] == owner),
        colour=owner,
        also=tuple(right[1:]),
        explanation=moment.explanation,
        confidence=_CONFIDENCE,
        goal="points",
        points=float(round(moment.points)),
    )
    return replace(found, difficulty=difficulty(board, found))
