"""Plays a line out until its point can be seen. The loser resists as a person would."""

from collections.abc import Sequence

import numpy as np

from goeval._core import board as core
from goeval.estimate.cache import Cache
from goeval.estimate.chances import Fate
from goeval.estimate.inputs import vertex_at
from goeval.estimate.search import Search
from goeval.go.board import Board, Colour, vertices
from goeval.go.eye_shapes import eyes_of
from goeval.go.position import Group, Position, as_group
from goeval.go.tesuji import ladder_outcome, name_capture
from goeval.reading.capture import SHORT_OF_LIBERTIES
from goeval.reading.fight import Fight
from goeval.reading.read import Detail
from goeval.review.comparing import NEAR
from goeval.review.following import after, distance, distances, share
from goeval.review.stakes import largest, scene
from goeval.review.workers import Workers
from goeval.status.judge import Judge
from goeval.words.facts import Capture, Ending, Stake, Stones

_SHORTEST, _LONGEST_QUIET, _LONGEST = 3, 7, 11  # moves; a proof or a ladder runs to its end
_SHORTEST_LADDER = 7
_VISITS = 6  # for each of the winner's moves
_NODES = 4_000
_KYU = 1  # the band of `Estimate.human`

Line = tuple[str, ...]


def played_out(
    board: Board, expected: Line, stake: Stake | None, fate: Fate, cache: Cache, workers: Workers
) -> Line:
    """From the first move of the engine's `expected` line, to the `fate` of the stones.

    It stays where it starts, since a line that wanders over the board shows nothing.
    """
    line, stones = expected[:1], stake.stones if stake else None
    is_won = stones is not None and fate == ("alive" if stones.colour == board.to_play else "dead")
    while len(line) < (_LONGEST if is_won else _LONGEST_QUIET):
        now, is_short = after(board, *line), len(line) < _SHORTEST
        is_over = stones is None or is_gone(now, stones)
        near = [*line[-2:], *(scene(stake) if stake and not is_over else ())]
        if stake and is_won and not is_over:
            if (proof := _proof(now, stake, fate == "alive", cache, workers))[1:]:
                return to_the_winner(line + proof)
        elif is_won and not is_short:
            break
        planned = expected[len(line) :] if expected[: len(line)] == line else ()
        is_local = bool(planned) and distance(now, planned[0], near) <= NEAR
        attempt = planned[0] if is_local else _persons_move(now, near, cache)
        search = Search(after(now, attempt), cache)
        search.run(workers.budget(_VISITS * search.nodes_a_visit))
        answer = planned[1] if is_local and planned[1:] else search.candidates()[0].move
        if distance(now, answer, [*near, attempt]) > NEAR:
            return (*line, attempt, answer) if is_short else line
        if stones and is_won and not is_short:
            survival = share(now, search.ownership().ravel(), stones.colour, stones.points)
            if (survival > 0.5) != (fate == "alive"):
                break
        line += (attempt, answer)
    return line


def _persons_move(board: Board, near: list[str], cache: Cache) -> str:
    (estimate,) = cache.context.estimate([board])
    chances = estimate.policy[:-1] if estimate.human is None else estimate.human[_KYU]
    chances = chances * (distances(board, near) < NEAR)
    move = vertex_at(board, int(np.argmax(chances)))
    return move if chances.any() and board.is_legal(board.to_play, move) else "PASS"


def _proof(board: Board, stake: Stake, lives: bool, cache: Cache, workers: Workers) -> Line:
    """The reader's line, if it proves that the side to move can do nothing."""
    judge = Judge(board, cache.context)
    position = judge.position
    group = _standing(position, stake.stones)
    if not lives and len(group) == 1 and len(group[0].liberties) <= SHORT_OF_LIBERTIES:
        fight = Fight.to_capture(position, group[0])
    elif stake.setting == "race" and stake.rival and not is_gone(board, stake.rival):
        fight = Fight(position, group, _standing(position, stake.rival))
    elif judge.readings.is_enclosed(group):
        fight = Fight(position, position.group(group[0]))
    else:
        return ()
    found = judge.read(fight, core.colour_of(board.to_play), workers.budget(_NODES), Detail.LINE)
    if found.gains or found.certainty == "estimated":
        return ()
    return legal_line(board, board.to_play, vertices(board, found.line))


def legal_line(board: Board, first: Colour, line: Sequence[str]) -> Line:
    """It stops short of a ko that needs a threat first."""
    board = board.copy()
    board.to_play = first
    for length, move in enumerate(line):
        if not board.is_legal(board.to_play, move):
            return tuple(line[:length])
        board.play(board.to_play, move)
    return tuple(line)


def ending(board: Board, line: Line, other: Board, stake: Stake | None) -> Ending:
    """`other` is the end of the other line. What is captured there too explains nothing."""
    boards = [after(board, *line[:length]) for length in range(1, len(line) + 1)]
    enemies = (s for s in board.strings() if s.colour != board.to_play)
    lost = (s for s in enemies if not boards[-1][s.stones[0]] and other[s.stones[0]] == s.colour)
    taken = largest(board, (s for s in lost if distance(board, line[0], s.stones) <= NEAR))
    found = Ending(taken=taken, takes_at_once=bool(taken and is_gone(boards[0], taken)))
    if stake is None:
        return found
    stones = stake.stones
    if any(gone := [is_gone(each, stones) for each in boards]):
        return Ending(capture="at once" if gone[0] else _capture(board, line, stones))
    joined = boards[0].string(line[0]).stones if line[0] != "PASS" else ()
    links = bool(stake.friend and {stones.points[0], stake.friend.points[0]} <= {*joined})
    end = Position(boards[-1])
    group = end.group(_standing(end, stones)[0])
    eyes = [eye.points for eye in eyes_of(end, group) if not eye.is_false]
    empty = [eye[0] for eye in eyes if not any(end.colour[p] for p in eye)]
    own = tuple(
        eye for eye in vertices(board, empty) if distance(board, eye, stones.points) <= NEAR
    )
    return found._replace(eyes=own[:2] if own[1:] else (), links_at_once=links)


def is_linked(board: Board, stones: Stones, friend: Stones) -> bool:
    """Are they one group?"""
    end = Position(board)
    friends = _standing(end, friend)
    return any(each in friends for chain in _standing(end, stones) for each in end.group(chain))


def _capture(board: Board, line: Line, stones: Stones) -> Capture:
    stone = stones.points[0]
    if stones.liberties is None or board[stone] in (None, board.to_play):
        return "later"
    kind = name_capture(board, stone, True, line)
    if kind == "ladder" and len(line) >= _SHORTEST_LADDER and ladder_outcome(board, stone, True)[0]:
        return "ladder"
    if kind == "snapback":
        # The stone that the line starts with is taken, and its point is played again.
        return kind if line[2:3] == line[:1] else "later"
    return kind if kind == "net" else "later"


def _standing(position: Position, stones: Stones) -> Group:
    left = (point for point in stones.points if position.board[point] == stones.colour)
    return as_group(position.chain(core.point_of(position.board, point)) for point in left)


def is_gone(board: Board, stones: Stones) -> bool:
    """Most of them."""
    return 2 * sum(board[point] != stones.colour for point in stones.points) > len(stones.points)


def to_the_winner(line: Line) -> Line:
    return line[: len(line) - 1 + len(line) % 2]
