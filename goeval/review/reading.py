"""Reads the fight behind a mistake: the stones whose chances turned, before the move and after."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from goeval._core import board as core
from goeval.estimate.chances import LIKELY
from goeval.go.board import Board
from goeval.go.position import Chain, Position, as_group, stones_of
from goeval.reading.certainty import Certainty, weakest
from goeval.reading.connection import Connection
from goeval.reading.fight import Fight, Goal
from goeval.reading.read import Detail, read
from goeval.reading.result import Grade, Result
from goeval.review.mistakes import TURNED, Mistake
from goeval.review.positions import FEWEST_STONES, GamePosition, played
from goeval.review.workers import TABLE_MB, Workers
from goeval.status.life import MOST_DOUBT

NODES = 6_000
_FIRST_NODES = 600
_CHANGES = (TURNED, 0.2)  # of ownership
_LONGEST_ESTIMATE = 9  # moves; later the loser's tries only wander, unless it is being chased
CLEAR_CHANGE, _SOME_CHANGE = 0.35, 0.15  # in a chance to live
_SURE = 0.2  # the most doubt of a reading that is set against the estimator
_REPLIES = 3
_FRIENDS = 2
_FARTHEST_FRIEND = 3  # steps over empty points
_MORE_STRINGS = 2
_MOST_LIBERTIES = 4  # of a string that the capture search is asked about


class Stones(NamedTuple):
    """A fight that can be followed from one position to another. Points are the core's."""

    goal: Goal
    group: frozenset[int]
    rival: frozenset[int] = frozenset()  # in a connection, the friend to connect to

    def fight(self, board: Board) -> Fight | None:
        """None if any of the stones is gone."""
        position = Position(board)
        sides = [side for side in (self.group, self.rival) if side]
        if any({position.colour[p] for p in side} not in ({1}, {2}) for side in sides):
            return None
        if self.goal is Goal.CONNECTION:
            return Connection(position, min(self.group), min(self.rival), table_mb=TABLE_MB)
        groups = [as_group(map(position.chain, side)) for side in sides]
        if self.goal is Goal.CAPTURE:
            return Fight.to_capture(position, groups[0][0])
        return Fight(position, *groups, table_mb=TABLE_MB)

    def hope(self, board: Board, mover: int, workers: Workers) -> float:
        """The mover's share of the fight by a short reading, to tell if a full one may pay."""
        if (fight := self.fight(board)) is None:
            return 0.0
        return _share(read(fight, mover, workers.budget(_FIRST_NODES), Detail.GRADE))

    def read(self, board: Board, mover: int, workers: Workers, nodes: int = NODES) -> Result | None:
        """None too if the reading stays close."""
        fight = self.fight(board)
        result = read(fight, mover, workers.budget(nodes), Detail.LINE) if fight else None
        if result is None or result.most_doubt > MOST_DOUBT:
            return None
        is_whole = result.is_exact or self.goal is Goal.CAPTURE
        return result if is_whole else replace(result, line=result.line[:_LONGEST_ESTIMATE])


@dataclass(frozen=True, slots=True)
class LostFight:
    stones: Stones
    best: Result  # for the mover, before the move
    reply: Result  # for the opponent, after it
    friend: int | None = None  # a safe stone from which the move also let these be cut off

    @property
    def certainty(self) -> Certainty:
        return weakest(self.best.certainty, self.reply.certainty)

    def saved_by(self, move: int, workers: Workers) -> Self | None:
        """With this as the better move, if it too leaves the opponent less of the fight."""
        if move == self.best.best_move:
            return self
        board = played(self.best.fight.position.board, move)
        if self.stones.fight(board):  # or else the move has captured them
            reply = self.stones.read(board, self.reply.question.mover, workers)
            if reply is None or _share(reply) + _share(self.best) > 1:
                return None
        return replace(self, best=self.best.with_move(move))


@dataclass(frozen=True, slots=True)
class LostPoint:
    """The opponent's reply at `point` stands after the move, but not after the better one."""

    point: int
    works: Result  # the mover's attack on that stone, after the better move
    fails: Result  # and after the played one

    @property
    def certainty(self) -> Certainty:
        return weakest(self.works.certainty, self.fails.certainty)


@dataclass(frozen=True, slots=True)
class NoChange:
    """The estimator thinks that the move decided these stones, but they live or die either way."""

    lives: bool


Finding = LostFight | LostPoint | NoChange


def fight_behind(
    mistake: Mistake, positions: list[GamePosition], workers: Workers
) -> Finding | None:
    """Stones that are lost, and whether by a cut; or else a cut alone; or else a point."""
    before = positions[mistake.move - 1]
    mover = core.colour_of(before.board.to_play)
    if (lost := lost_fight(mistake, positions, workers)) is None:
        stones = main_part(before.position, mistake.turned(before, mover, _CHANGES[-1]))
        cut = _lost_connection(stones, mistake.move, positions, workers)
        found = cut or lost_point(mistake, positions, workers)
        return found or _no_change(mistake, positions, workers)
    fight = lost.best.fight
    if fight.colours == (mover,) and len(fight.group[0].liberties) > 1 and not lost.best.can_wait:
        cut = _lost_connection(lost.stones.group, mistake.move, positions, workers)
        if cut and cut.saved_by(lost.best.best_move, workers):
            return replace(lost, friend=cut.friend)
    return lost


def lost_fight(
    mistake: Mistake, positions: list[GamePosition], workers: Workers
) -> LostFight | None:
    """The first likely fight in which reading shows that the move did worse than another."""
    before, after = positions[mistake.move - 1], positions[mistake.move]
    fights = _likely_fights(before, mistake, core.colour_of(before.board.to_play))
    return next(filter(None, (_lost(stones, before, after, workers) for stones in fights)), None)


def _lost(
    stones: Stones, before: GamePosition, after: GamePosition, workers: Workers
) -> LostFight | None:
    colour, vertex = after.board.moves[-1]
    mover, point = core.colour_of(colour), core.point_of(after.board, vertex)
    hope = stones.hope(after.board, 3 - mover, workers)
    if not hope or hope + stones.hope(before.board, mover, workers) <= 1:
        return None
    reply = stones.read(after.board, 3 - mover, workers)
    best = stones.read(before.board, mover, workers) if reply and reply.gains else None
    if (
        not (reply and best)
        or best.best_move == point
        or not _is_legal(before.board, best.best_move)
    ):
        return None
    # Not to be captured first is no reason to think that the stones live.
    is_drawn = stones.goal is Goal.RACE and not (best.grade or best.seki)
    is_lost = not is_drawn and _share(best) + _share(reply) > 1
    return LostFight(stones, best, reply) if is_lost else None


def _lost_connection(
    stones: frozenset[int], move: int, positions: list[GamePosition], workers: Workers
) -> LostFight | None:
    """Of the largest string of these, with one of the nearest that the estimator calls safe."""
    before, after = positions[move - 1], positions[move]
    position, friends = before.position, list[Chain]()
    for chain in as_group(map(position.chain, stones))[:1]:
        reach = set(chain.liberties)
        for _ in range(_FARTHEST_FRIEND):
            near = as_group(c for p in reach for c in position.beside(p, chain.colour))
            friends += (c for c in near if c not in friends and stones.isdisjoint(c.stones))
            reach |= position.rim(reach)
        safe = [
            c
            for c in friends
            if after.position.standing([c]) and after.survival(c.stones) >= LIKELY
        ]
        for friend in safe[:_FRIENDS]:
            link = Stones(Goal.CONNECTION, frozenset(chain.stones), frozenset(friend.stones))
            lost = _lost(link, before, after, workers)
            if lost and lost.best.grade is Grade.WORKS and not lost.best.can_wait:
                return replace(lost, friend=friend.stones[0])
    return None


def lost_point(
    mistake: Mistake, positions: list[GamePosition], workers: Workers
) -> LostPoint | None:
    """A cut or an invasion that the move allows: a fight over a stone that is yet to be played."""
    before, after = positions[mistake.move - 1], positions[mistake.move]
    mover = core.colour_of(before.board.to_play)
    if mistake.better == core.PASS_POINT or after.board.to_play == before.board.to_play:
        return None
    boards = played(before.board, mistake.better), after.board
    for point in after.likeliest_moves()[:_REPLIES]:
        is_lost = point != core.PASS_POINT and mistake.change[point] >= _CHANGES[-1]
        if not (is_lost and all(_is_legal(board, point) for board in boards)):
            continue
        instead, now = (played(board, point) for board in boards)
        is_short = len(Position(instead).chain(point).liberties) <= _MOST_LIBERTIES
        for goal in [Goal.LIFE, Goal.CAPTURE][: 1 + is_short]:
            stone = Stones(goal, frozenset([point]))
            if stone.hope(instead, mover, workers) < 1:
                continue
            fails = stone.read(now, mover, workers)
            works = stone.read(instead, mover, workers) if fails and not fails.grade else None
            if fails and works and works.grade is Grade.WORKS:
                return LostPoint(point, works, fails)
    return None


def _no_change(
    mistake: Mistake, positions: list[GamePosition], workers: Workers
) -> NoChange | None:
    before, after = positions[mistake.move - 1], positions[mistake.move]
    stones, change = most_affected(mistake, before)
    if change < CLEAR_CHANGE:
        return None
    mover, fates = core.colour_of(before.board.to_play), set()
    for at, player in (before, mover), (after, 3 - mover):
        found = Stones(Goal.LIFE, stones).read(at.board, player, workers)
        if found is None or found.most_doubt > _SURE or found.grade.ko:
            return None
        fates.add(bool(found.grade) != found.question.is_attack)
    return NoChange(*fates) if len(fates) == 1 else None


def _is_legal(board: Board, point: int) -> bool:
    return board.is_legal(board.to_play, core.vertex_of(board, point))


def _share(result: Result) -> float:
    """How much of the fight the mover gets. The two sides' add up to 1 if the move cost nothing."""
    if result.seki:
        return 0.5
    shares = [1 if p.grade is Grade.WORKS else 0.5 if p.grade else 0 for p in result.parts]
    return sum(shares) / len(shares)


def _likely_fights(before: GamePosition, mistake: Mistake, mover: int) -> Iterator[Stones]:
    """A race if stones of both sides turned; then each side's life, and its main string.

    One look often sees only a part of the change, so the stones that turned a little come next,
    and last the strings that turned most, each alone.
    """
    position, asked = before.position, set[Stones]()
    for least in _CHANGES:
        turned = (mistake.turned(before, colour, least) for colour in (mover, 3 - mover))
        for stones in _fights_of(position, [main_part(position, side) for side in turned]):
            is_worth_it = least == _CHANGES[0] or len(stones.group | stones.rival) >= FEWEST_STONES
            if is_worth_it and stones not in asked:
                asked.add(stones)
                yield stones
    points = [p for colour in (1, 2) for p in mistake.turned(before, colour, _CHANGES[-1])]
    chains = sorted(
        as_group(map(position.chain, points)), key=lambda c: -mistake.change[c.stones].sum()
    )
    alone = (Stones(Goal.LIFE, frozenset(chain.stones)) for chain in chains)
    yield from [stones for stones in alone if stones not in asked][:_MORE_STRINGS]


def _fights_of(position: Position, sides: list[frozenset[int]]) -> Iterator[Stones]:
    own, theirs = (as_group(map(position.chain, side)) for side in sides)
    pairs = [(a, b) for a in own for b in theirs if b in position.enemies(a)]
    for a, b in sorted(pairs, key=lambda pair: min(len(chain.stones) for chain in pair))[-1:]:
        if min(len(a.stones), len(b.stones)) > 1:
            yield Stones(Goal.RACE, frozenset(a.stones), frozenset(b.stones))
    for side in sorted(filter(None, sides), key=len, reverse=True):
        yield Stones(Goal.LIFE, side)
        largest = as_group(map(position.chain, side))[0]
        if len(largest.liberties) <= _MOST_LIBERTIES and 2 * len(largest.stones) >= len(side):
            yield Stones(Goal.CAPTURE, frozenset(largest.stones))


def most_affected(mistake: Mistake, before: GamePosition) -> tuple[frozenset[int], float]:
    """The group whose chance to live the estimator changes most, and by how much."""
    parts = (
        main_part(before.position, mistake.turned(before, colour, 2 * least))
        for least in (CLEAR_CHANGE, _SOME_CHANGE)
        for colour in (1, 2)
    )
    stones = max(parts, key=lambda part: float((mistake.change[list(part)] ** 2).sum()))
    total = float(mistake.change[list(stones)].sum()) / 2
    return (stones, min(total / len(stones), 1)) if total >= CLEAR_CHANGE else (frozenset(), 0)


def main_part(position: Position, turned: Collection[int]) -> frozenset[int]:
    """The most strings of one group that turned, since a stray stone's life is not theirs."""
    chains = as_group(position.chain(p) for p in turned)
    parts = ([c for c in position.group(chain) if c in chains] for chain in chains)
    return max((frozenset(stones_of(part)) for part in parts), key=len, default=frozenset())
