"""The goal of an answer, by the name that a teacher would give it."""

from goeval._core.board import vertex_of
from goeval._core.truth import NO, YES
from goeval.go.eye_shapes import eyes_of
from goeval.go.position import Chain, Group, Position, as_group, liberties_of
from goeval.reading.fight import Goal
from goeval.reading.line import Line
from goeval.reading.result import Result
from goeval.status.solution import GoalName

_SHORT = 4  # liberties


def goal_of(result: Result, *, is_guessed: bool) -> GoalName:
    """Whoever names a group asks about its life. A guess may be more exact, from the line."""
    fight, attacks = result.fight, result.question.is_attack
    if fight.goal is Goal.RACE:
        return "race"
    if fight.goal is Goal.CONNECTION:
        return "cut" if attacks else "connect"
    if not is_guessed or result.seki:
        return "kill" if attacks else "live"
    line = Line.of(result).as_far_as_legal(result.line)
    eyes = (
        *eyes_of(fight.position, fight.group),
        *eyes_of(line.position, line.standing(fight.owner)),
    )
    has_eye = any(not eye.is_false for eye in eyes)
    is_tactical = len(fight.group) == 1 and len(fight.named.liberties) <= _SHORT and not has_eye
    if attacks:
        return "capture" if is_tactical else "kill"
    if result.gains and line.ending in ("connected", "escaped"):
        return "connect" if line.ending == "connected" else "escape"
    return "save" if is_tactical and line.ending != "two eyes" else "live"


def one_of_two(position: Position, move: int) -> Group:
    """Two strings that the move threatens, if a short reading saves either but not both."""
    after = _after(position, move)
    enemy = 3 - after.colour[move]

    def falls(now: Position, chain: Chain) -> bool:
        return now.is_catchable(now.chain(chain.stones[0])) is YES

    enemies = as_group(c for c in after.chains() if c.colour == enemy)
    pair = tuple(c for c in enemies if falls(after, c))
    near = {move, *after.rim([move])}
    pair = tuple(c for c in pair if not near.isdisjoint(position.chain(c.stones[0]).liberties))[:2]
    if len(pair) < 2:
        return ()
    liberties = liberties_of(pair)
    attackers = (one for chain in pair for one in after.enemies(chain) if len(one.liberties) <= 2)
    saved: set[Chain] = set()
    for reply in sorted(liberties | after.rim(liberties) | liberties_of(attackers)):
        if after.board.is_legal(after.board.to_play, vertex_of(after.board, reply)):
            now = _after(after, reply)
            if not any(falls(now, chain) for chain in pair):
                return ()
            saved.update(c for c in pair if now.is_catchable(now.chain(c.stones[0])) is NO)
    return pair if len(saved) == 2 else ()


def _after(position: Position, move: int) -> Position:
    board = position.board.copy()
    board.play(board.to_play, vertex_of(board, move))
    return Position(board)
