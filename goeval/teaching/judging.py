"""Is a move of the solver's right? If not, what does it get instead, and how is it refuted?"""

import math
from dataclasses import replace
from typing import Literal, NamedTuple

from goeval._core.board import PASS_POINT, point_of
from goeval._core.reading import THREATS
from goeval._core.truth import NO, UNKNOWN, YES, Truth
from goeval.go.board import Colour, letter, opponent, player_name, vertices
from goeval.go.budget import HALF, Budget
from goeval.go.position import liberties_of, stones_of
from goeval.reading.certainty import Assumed, Certainty
from goeval.reading.fight import Goal
from goeval.reading.line import Claim, Line
from goeval.reading.moves import working_moves
from goeval.reading.result import Grade, Result
from goeval.teaching.later import fight_on, read_anew
from goeval.tsumego.answer import delays, is_solution
from goeval.tsumego.enclosure import assumes_no_escape

_MOST_SOLUTIONS = 8
_PUPIL, _RARE = -13, 1e-4  # a rank, and the chance of a move that nobody would try
_TEST_NODES = 500
VISITS = 20_000


class Judgement(NamedTuple):
    works: Truth
    line: Line  # after the move; if that fails, with the opponent as the winner
    gets: Literal["nothing", "ko", "seki"] = "nothing"


class Others(NamedTuple):
    """As in a `Variation`."""

    also: tuple[str, ...] = ()
    complete: bool = False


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


def human_scores(line: Line) -> dict[int, float]:
    """The log chance of each move that a pupil might try here, the likeliest first."""
    from goeval.play.people import chances_near  # NumPy is too slow for start-up

    board, fight = line.board.copy(), line.question.fight
    board.to_play = letter(line.to_play)
    place = vertices(board, [*stones_of(fight.group + fight.rival), *line.moves])
    chances = chances_near(board, place, _PUPIL).items()
    return {point_of(board, move): math.log(chance) for move, chance in chances if chance > _RARE}


def judge_anywhere(line: Line, move: int, budget: Budget) -> Judgement:
    """Where play has left the region, a refutation is a line of a new fight, from that move on."""
    is_inside = line.question.fight.points.issuperset({*line.moves} - {PASS_POINT})
    if is_inside and (move == PASS_POINT or line.question.allows(move)):
        return judge(line, move, budget)
    return _judge_anew(line.then(move), budget)


def _judge_anew(after: Line, budget: Budget) -> Judgement:
    if (fight := fight_on(after.question.fight, after.board)) is None:
        return Judgement(YES, after)
    reply = read_anew(fight, after.board, budget)
    if not reply.finished:
        return Judgement(UNKNOWN, after)
    # In a race, the opponent's attack meets the solver's defence, and the other way round.
    theirs = (
        reply.parts[0] if after.claims[-1].question.defender != after.to_play else reply.parts[-1]
    )
    if theirs.grade < (Grade.WORKS if after.is_ko else Grade.BAD_KO):
        return Judgement(YES, after)
    return Judgement(NO, Line.of(reply), "ko" if theirs.grade.ko else "nothing")


def judge(line: Line, move: int, budget: Budget) -> Judgement:
    """The solver is to play in `line`, and is its winner. If no proof ends, MCTS estimates."""
    if line.question.visits:
        return _judge(line, move, budget)
    found = _judge(line, move, budget.part(0.6))
    if found.works is not UNKNOWN:
        return found

    def estimated(claim: Claim) -> Claim:
        return claim._replace(question=replace(claim.question, visits=VISITS))

    claims, beyond = tuple(map(estimated, line.claims)), line.beyond and estimated(line.beyond)
    return _judge(replace(line, claims=claims, beyond=beyond, is_exact=False), move, budget)


def _judge(line: Line, move: int, budget: Budget) -> Judgement:
    after = line.then(move)
    for claim in reversed(line.claims):  # to live comes before how
        is_allowed = move == PASS_POINT or claim.question.allows(move)
        works = line.search(claim, budget.part(0.6), [move]).wins if is_allowed else UNKNOWN
        if works is UNKNOWN:
            return Judgement(UNKNOWN, after)
        if works is NO:
            return _refutation(line, move, claim, budget)
    return Judgement(YES, after)


def _refutation(line: Line, move: int, failed: Claim, budget: Budget) -> Judgement:
    question, fight = failed.question, failed.question.fight

    def gets(claim: Claim) -> Truth:
        return line.search(claim, budget.part(0.5), [move]).wins

    def refuted(*claims: Claim, beyond: Claim | None = None) -> Line:
        return replace(line.then(move), claims=claims, beyond=beyond, winner=3 - line.winner)

    if failed is not line.claims[-1] and not fight.rival:
        return Judgement(NO, refuted(failed, beyond=line.claims[-1]), "seki")
    outright = Claim(question, THREATS)
    if (by_ko := NO if failed == outright else gets(outright)) is YES:
        return Judgement(NO, refuted(failed, beyond=outright), "ko")
    if by_ko is UNKNOWN:
        return Judgement(UNKNOWN, line.then(move))
    if fight.rival and question.defender != question.mover:
        survival = Claim(replace(question, defender=question.mover), THREATS)
        return Judgement(NO, refuted(survival if gets(survival) is NO else outright))
    if question.is_attack and question.seki_lives and fight.goal is Goal.LIFE:
        no_eyes = Claim(replace(question, seki_lives=False), 0)
        if (is_seki := gets(no_eyes)) is YES:
            return Judgement(NO, refuted(outright, beyond=no_eyes), "seki")
        if is_seki is NO:
            return Judgement(NO, refuted(no_eyes, outright))
    return Judgement(NO, refuted(outright))


def failure(wrong: Judgement, *, answer_is_ko: bool) -> str:
    """Such as "Black gets only a ko"."""
    line = wrong.line
    colour: Colour = "w" if line.winner == 1 else "b"
    attacks = line.question.is_attack != (line.question.mover == line.winner)
    mover, other = player_name(colour), player_name(opponent(colour))
    if wrong.gets == "ko":
        return f"{mover} gets {'a worse' if answer_is_ko else 'only a'} ko"
    if wrong.gets == "seki":
        return f"{other} lives in seki" if attacks else f"{mover} gets only seki"
    if line.question.fight.goal is Goal.CONNECTION:
        return f"{other} connects" if attacks else f"{mover} is cut"
    if line.question.fight.rival:
        return f"{mover} {'does not win' if attacks else 'loses'} the race"
    return f"{other} lives" if attacks else f"{mover} dies"


def certainty_of_failure(result: Result, line: Line) -> Certainty:
    """Life when shut in is life anyway, but a refutation may need the stones to be shut in."""
    is_shut_in = assumes_no_escape(result.fight)
    assumed = Assumed.unless_exact(line.is_exact and line.question.fight is result.fight)
    return result.assuming(assumed | Assumed.NO_ESCAPE if is_shut_in else assumed).certainty


def like_liberties(line: Line, move: int) -> list[int]:
    """If the move fills a liberty at stake, the others that the search takes to be no different."""
    liberties = liberties_of(line.standing(3 - line.to_play))
    merged = liberties.difference(line.natural_moves()) if move in liberties else ()
    return [p for p in sorted(merged) if p != move and line.is_legal(p)]


def solutions(result: Result, budget: Budget) -> dict[int, bool]:
    """Each first move that does as well as the result's own, and whether it only delays that."""
    line, goal, key = Line.of(result), result.main, result.best_move
    moves = [key, *result.also]
    more = working_moves(goal, moves, _MOST_SOLUTIONS, budget.part(0.5))
    more += [alike for move in more for alike in like_liberties(line, move)]
    more = [*dict.fromkeys(more)][: 2 * _MOST_SOLUTIONS]
    # Without a proof, only the solver's own have stood the engine's search.
    more = [move for move in more if move not in moves and line.is_legal(move) and result.is_exact]
    moves += [m for m, share in budget.part(HALF).shares(more) if is_solution(result, m, share)]
    late = {move: delays(result, move, moves, share) for move, share in budget.shares(moves[1:])}
    return {move: late.get(move, False) for move in moves if line.is_legal(move)}


def is_forcing(line: Line) -> bool:
    """Was the last move an atari, or a sacrifice?"""
    now, move = line.position, line.moves[-1]
    if move == PASS_POINT:
        return False
    return any(len(c.liberties) == 1 for c in (now.chain(move), *now.enemies(now.chain(move))))


def only_delays(tried: Line, answer: int, toughest: tuple[int, int], budget: Budget) -> bool:
    """Is the loser's last move a forcing one, after which the toughest try goes as before?"""
    answered = tried.then(answer)
    if not is_forcing(tried) or answered.is_over:
        return False
    move, answer = toughest
    if not answered.is_legal(move) or not answered.then(move).is_legal(answer):
        return False
    threat = answered.search(
        answered.claims[0], budget.part(0.5, _TEST_NODES), after=[move, PASS_POINT]
    )
    return (
        threat.wins is YES and answered.then(move).works(answer, budget.at_most(_TEST_NODES)) is YES
    )
