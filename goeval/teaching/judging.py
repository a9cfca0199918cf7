"""Is a move of the solver's right, and which of the opponent's defences are worth an answer?"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from goeval._core.board import PASS_POINT, colour_of, point_of
from goeval._core.truth import NO, UNKNOWN, YES, Truth
from goeval.go.board import Board, letter, player_name, vertices
from goeval.go.budget import HALF, Budget
from goeval.go.position import Position, stones_of
from goeval.reading.certainty import Assumed, Certainty, weakest
from goeval.reading.connection import Connection
from goeval.reading.explain import explain
from goeval.reading.fight import Fight
from goeval.reading.line import Line
from goeval.reading.read import Detail
from goeval.reading.result import Result
from goeval.review.lines import legal_line
from goeval.status.judge import Judge
from goeval.status.solution import Solution, worth
from goeval.tsumego.answer import delays, is_solution
from goeval.tsumego.reading import Enclosure
from goeval.tsumego.solve import solution
from goeval.words import wording

_MOST_SOLUTIONS = 16
_PUPIL, _RARE = -13, 1e-4  # a rank, and the chance of a move that nobody would try
_TEST_NODES, _ANSWER_NODES = 500, 20_000


class Others(NamedTuple):
    """As in a `Variation`."""

    also: tuple[str, ...] = ()
    complete: bool = False


class Refutation(NamedTuple):
    line: tuple[str, ...]  # from the opponent's reply on
    outcome: str  # such as "Black gets only a ko"
    explanation: str
    certainty: Certainty
    is_ko: bool = False


class Defence(NamedTuple):
    line: Line  # after it
    answer: int | None
    threatens: Truth  # if not, many answers work
    delays: bool = False


def fight_on(fight: Fight, board: Board) -> Fight | None:
    """The same stones' fight on a later board. None if a side has been captured."""
    if isinstance(fight, Connection):
        return fight.on(board)
    position = Position(board)
    group, rival = position.remaining(fight.group), position.remaining(fight.rival)
    if not group or (fight.rival and not rival):
        return None
    named = (position.remaining([fight.named]) or group)[0]
    free = Fight(position, group, rival, named=named, points=fight._points, table_mb=fight.table_mb)
    if isinstance(fight, Enclosure) and not free.is_sealed:
        return Enclosure(position, group, rival, table_mb=fight.table_mb, evaluator=fight.evaluator)
    return free


def read_anew(fight: Fight, board: Board, budget: Budget, detail: Detail = Detail.LINE) -> Result:
    result = Judge.of(fight).read(fight, colour_of(board.to_play), budget, detail)
    return result.assuming(Assumed.NO_ESCAPE) if isinstance(fight, Enclosure) else result


def judge(line: Line, found: Solution, move: int, budget: Budget) -> Truth | Refutation:
    """Does the solver's move get what was `found`? If not plainly, the fight is read anew."""
    is_inside = move == PASS_POINT or line.question.allows(move)
    if (works := line.works(move, budget.part(HALF)) if is_inside else UNKNOWN) is YES:
        return YES
    after = line.then(move).board
    if (fight := fight_on(line.question.fight, after)) is None:
        return YES
    result = read_anew(fight, after, budget, Detail.MOVE)
    reply = solution(explain(result, budget), budget, found.target)
    is_worse_ko = works is NO and reply.ko == "bad" and found.ko == "good"
    is_worse = is_worse_ko or worth(reply, found.to_play) < worth(found, found.to_play)
    if is_worse and (result.finished or works is NO):
        ko = f"{player_name(found.to_play)} gets {'a worse' if found.ko else 'only a'} ko"
        return Refutation(
            legal_line(after, reply.to_play, reply.line),
            ko if reply.ko else wording.prospect(reply),
            reply.explanation,
            weakest(found.certainty, reply.certainty),
            reply.ko is not None,
        )
    if works is NO and not found.ko:
        return Refutation((), "it was read to fail", "", "estimated")
    return YES if result.finished else UNKNOWN


def other_moves(line: Line, known: set[int], budget: Budget) -> Others:
    """Judges all the solver's moves but these. One search refutes them all, or finds one more."""
    fight, also = line.question.fight, list[int]()
    left = {p for p in fight.points if line.question.allows(p) and line.is_legal(p)}
    left = (left | {PASS_POINT}) - known
    wins = YES
    while left and wins is YES:
        found = line.search(line.claims[0], budget, sorted(left))
        if (wins := found.wins) is YES:
            if found.move not in left or (works := line.works(found.move, budget)) is UNKNOWN:
                break
            left.remove(found.move)
            also += [found.move] if works is YES else []
    if PASS_POINT in also:  # then so does any move far away
        outside = (p for p in line.position.points if p not in fight.points and p not in known)
        also += filter(line.is_legal, outside)
    return Others(vertices(line.board, also), not left or wins is NO)


def solutions(result: Result, budget: Budget) -> tuple[dict[int, bool], Others]:
    """Each first move that does as well as the result's, and whether it only delays; the rest."""
    line, moves = Line.of(result), [result.best_move, *result.also]
    others = other_moves(line, set(moves), budget.part(HALF))
    # Without a proof, only the solver's own have stood the engine's search.
    if result.is_exact and not result.tenuki:
        more = [point_of(line.board, move) for move in others.also[:_MOST_SOLUTIONS]]
        moves += [m for m, share in budget.shares(more) if is_solution(result, m, share)]
    late = {move: delays(result, move, moves, share) for move, share in budget.shares(moves[1:])}
    also = tuple(move for move in others.also if point_of(line.board, move) not in moves)
    found = {move: late.get(move, False) for move in moves if line.is_legal(move)}
    return found, others._replace(also=also)


def human_scores(line: Line) -> dict[int, float]:
    """The log chance of each move that a pupil might try here, the likeliest first."""
    from goeval.play.people import chances_near  # NumPy is too slow for start-up

    board, fight = line.board.copy(), line.question.fight
    board.to_play = letter(line.to_play)
    place = vertices(board, [*stones_of(fight.group + fight.rival), *line.moves])
    chances = chances_near(board, place, _PUPIL).items()
    return {point_of(board, move): math.log(chance) for move, chance in chances if chance > _RARE}


def defences(
    line: Line, most: int, least_score: float, budget: Budget, known: tuple[int, ...] = ()
) -> Iterator[Defence]:
    """The toughest, and then the natural threats. A `known` defence and answer come first."""
    scores = {m: p for m, p in human_scores(line).items() if m in line.question.fight.points}
    tries, toughest = [*filter(line.worth_showing, line.tries(most, budget, scores))], known
    if known:
        threatens = next((one.threatens for one in tries if one.move == known[0]), UNKNOWN)
        yield Defence(line.then(known[0]), known[1], threatens)
    shown = len(known) // 2
    for one in (one for one in tries if (one.move,) != known[:1]):
        if shown == most or budget.is_spent or (shown and one.score <= least_score):
            return
        if shown and one.threatens is NO:
            continue
        after = line.resisted(one.move, budget)
        answer = None if after.is_over else after.answer(budget.part(HALF), _ANSWER_NODES)
        if answer is None:
            yield Defence(after, None, one.threatens)
            continue
        yield Defence(after, answer, one.threatens, _only_delays(after, answer, toughest, budget))
        toughest, shown = toughest or (one.move, answer), shown + 1


def _only_delays(tried: Line, answer: int, toughest: tuple[int, ...], budget: Budget) -> bool:
    """Is the loser's last move an atari or a sacrifice, after which the toughest goes as before?"""
    answered, stone = tried.then(answer), tried.position.chain(tried.moves[-1])
    is_forcing = any(len(c.liberties) == 1 for c in (stone, *tried.position.enemies(stone)))
    if not (toughest and is_forcing) or answered.is_over:
        return False
    move, answer = toughest
    if not answered.is_legal(move) or not answered.then(move).is_legal(answer):
        return False
    after = [move, PASS_POINT]
    threat = answered.search(answered.claims[0], budget.at_most(_TEST_NODES), after=after)
    return (
        threat.wins is YES and answered.then(move).works(answer, budget.at_most(_TEST_NODES)) is YES
    )
