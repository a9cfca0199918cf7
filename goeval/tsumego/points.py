"""An answer that only the engine speaks for: what it gains, and whether it keeps sente."""

from dataclasses import replace
from itertools import takewhile

from goeval._core.board import colour_of, point_of
from goeval.estimate.chances import LIKELY
from goeval.go.board import letter, vertices
from goeval.go.names import name_line
from goeval.go.position import Group, as_group, stones_of
from goeval.status.solution import GoalName, Solution
from goeval.tsumego.difficulty import difficulty
from goeval.tsumego.goals import goal_of_stones, one_of_two
from goeval.tsumego.study import Study
from goeval.words import wording
from goeval.words.reasons import reason_for_points

CHANGED = 0.25  # the swing of stones that the move affects
_LONGEST = 9  # moves
SMALLEST = 2.5  # points by area: a dame is worth two, and any territory at least one more
_URGENT = 0.8  # of the first move's value: a smaller move need not be answered


def by_the_engine(study: Study, confidence: float, nodes: int) -> Solution:
    """The stones at stake are those of the one colour whose fate changes most."""
    search, move, position = study.search, study.move, study.judge.position
    board, before, after = position.board, search.shares(), search.shares(move)
    changed = as_group(chain for chain in after if after[chain] - before[chain] > CHANGED)
    pair = one_of_two(position, point_of(board, move))
    stake = pair or tuple(chain for chain in changed if chain.colour == changed[0].colour)
    exchange, points = _exchange(study, move)
    goal: GoalName = "capture-either" if pair else "points"
    if not pair and stake and search.share(stake, move) >= LIKELY:
        goal = goal_of_stones(position, stake, colour_of(board.to_play))
    line = exchange if goal == "points" else _resisted(study, move, changed + pair)
    moves = [point_of(board, one) for one in line]
    found = Solution(
        outcome="wins",
        ko=None,
        move=move,
        line=line,
        certainty="estimated",
        to_play=board.to_play,
        stones=vertices(board, stones_of(stake)),
        nodes=nodes,
        colour=letter(stake[0].colour) if stake else None,
        living=vertices(board, stones_of(c for c in stake if letter(c.colour) == board.to_play)),
        target="inferred",
        explanation=reason_for_points(position, moves[0], name_line(board, moves), pair, changed),
        confidence=confidence,
        goal=goal,
        points=points,
        sente=len(line) % 2 == 0 if goal == "points" else None,
    )
    found = replace(found, difficulty=difficulty(board, found))
    return found._on(board, found.to_play, line, found.stones, wording.caption(found))


def _resisted(study: Study, move: str, stones: Group) -> tuple[str, ...]:
    """The opponent does best to give these stones up, but only a fight for them shows why."""
    search, position, line = study.search, study.search.position, [move]
    while len(line) < _LONGEST:
        near = position.rim([*stones_of(stones), *(point_of(search.board, m) for m in line)])
        near = {*near, *position.rim(near), *stones_of(stones)}
        tries = (one for one in search.replies(*line) if point_of(search.board, one) in near)
        if not ((reply := next(tries, None)) and (answers := search.replies(*line, reply))):
            break
        line += [reply, answers[0]]
    return tuple(line)


def _exchange(study: Study, move: str) -> tuple[tuple[str, ...], float]:
    """The move's line for as long as each move needs an answer, and the territory that it gains."""
    search = study.search
    line = tuple(takewhile("PASS".__ne__, search.visit(move).line()))
    played = [point_of(search.board, one) for one in line]
    gain, end = max(search.points(played[:1], line[:1], ()), SMALLEST), 1
    while end < len(line):
        threat = search.points(played[:end], (*line[:end], "PASS"), line[:end])
        if (threat if end % 2 else -threat) < _URGENT * gain:
            break
        end += 1
    # Ownership counts the stones too: each side's last, unless the move is sente.
    area = search.points(played[:end], line[:1], ())
    return line[:end], float(max(round(area - 1 - end % 2), 1))
