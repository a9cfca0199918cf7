"""The goal of an answer, by the name that a teacher would give it."""

from goeval._core.board import colour_of, vertex_of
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
    if not attacks and result.gains and line.ending in ("connected", "escaped"):
        return "connect" if line.ending == "connected" else "escape"
    if line.ending == "two eyes" or _has_eye(line.position, line.remaining(fight.owner)):
        return "kill" if attacks else "live"
    return goal_of_stones(fight.position, fight.group, result.question.mover)


def goal_of_stones(position: Position, group: Group, mover: int) -> GoalName:
    """A string with no eye and few liberties is captured or saved, not killed."""
    is_short = len(group) == 1 and len(group[0].liberties) <= _SHORT
    if is_short and not _has_eye(position, group):
        return "save" if mover == group[0].colour else "capture"
    return "live" if mover == group[0].colour else "kill"


def _has_eye(position: Position, group: Group) -> bool:
    return any(not eye.is_false for eye in eyes_of(position, group))


def one_of_two(position: Position, move: int) -> Group:
    """Two strings that the move threatens, if a short reading saves either but not both."""
    after = position.after(colour_of(position.board.to_play), move)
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
            now = after.after(enemy, reply)
            if not any(falls(now, chain) for chain in pair):
                return ()
            saved.update(c for c in pair if now.is_catchable(now.chain(c.stones[0])) is NO)
    return pair if len(saved) == 2 else ()
