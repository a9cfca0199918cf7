"""The capture goal: can one string of up to four liberties be caught, or saved?"""

from dataclasses import replace

from goeval._core import board as core
from goeval._core.board import PASS_POINT
from goeval._core.reading import read_capture
from goeval._core.truth import UNKNOWN
from goeval.go.board import letter
from goeval.go.budget import Budget
from goeval.go.position import EMPTY
from goeval.reading.certainty import Assumed
from goeval.reading.fight import Fight, Goal
from goeval.reading.question import Question
from goeval.reading.result import GNU_GO_CODES, Grade, Result

SHORT_OF_LIBERTIES = 3  # the most for a string to be asked about by itself
CAPTURE_NODES = 2_000


def capture(fight: Fight, mover: int, budget: Budget, *, with_line: bool) -> Result:
    """Without the line, an easy question gets a quick answer and no proof."""
    chain, attacking = fight.group[0], mover != fight.owner
    seconds, nodes, stop = budget.limits()
    found = read_capture(
        fight.position.board, chain.stones[0], attacking, seconds, nodes, stop, with_line
    )
    budget.spend(found.nodes)
    is_open, move = found.wins is UNKNOWN, found.move or PASS_POINT
    # Five liberties are no proof of life, so an escape is proved only by Benson's test.
    escapes = bool(found.code) != attacking
    proved = found.proved or (with_line and escapes and _is_pass_alive(fight, mover, move))
    return Result(
        Question(fight, fight.owner, mover),
        GNU_GO_CODES[found.code],
        move,
        threats=0,
        assumed=Assumed.unless_exact(proved),
        error_rate=0.5 * is_open,
        is_clear=not is_open,
        tenuki=move == PASS_POINT,
        line=tuple(found.line or ([move] if found.code else [])),
    )


def _is_pass_alive(fight: Fight, mover: int, move: int) -> bool:
    """Is the string so now, or after its owner's move?"""
    board, stone = fight.position.board.copy(), fight.group[0].stones[0]
    colour, vertex = letter(mover), core.vertex_of(board, move)
    if mover == fight.owner and board.is_legal(colour, vertex):
        board.play(colour, vertex)
    return stone in core.pass_alive(board)


def as_capture(
    fight: Fight, mover: int, budget: Budget, *, with_tenuki: bool = False
) -> Result | None:
    """The life of a lone string, if it is caught or runs down a broken ladder. Otherwise None.

    A chase can leave any region, so where life has no proof the capture search judges it.
    With `with_tenuki`, it also reads whether the move is needed.
    """
    chain, owner = fight.group[0], fight.owner
    is_lone = fight.goal is Goal.LIFE and len(fight.group) == 1
    if not is_lone or len(chain.liberties) > SHORT_OF_LIBERTIES:
        return None
    chase, attacking = Fight.to_capture(fight.position, chain), mover != owner

    def read(colour: int) -> Result:
        return capture(chase, colour, budget.at_most(CAPTURE_NODES), with_line=colour == mover)

    found = read(mover)
    is_caught = found.grade is (Grade.WORKS if attacking else Grade.FAILS)
    life = Result.stating(fight, mover, found.grade, found.move)
    is_outside = found.grade and not life.question.allows(found.move)
    if not found.finished or found.grade.ko or is_outside:
        return None
    if not (is_caught or _ladder_leaves_region(fight, attacking)):
        return None
    tenuki = not found.grade or (
        with_tenuki and (reply := read(3 - mover)).finished and not reply.grade
    )
    return replace(life, tenuki=tenuki, line=() if found.grade and tenuki else found.line)


def _ladder_leaves_region(fight: Fight, attacking: bool) -> bool:
    board = fight.position.board
    ladder = core.ladder_line(board, core.indices_of(board, fight.named.stones[0]), attacking)
    return any(fight.position.colour[p] == EMPTY and p not in fight.points for p in ladder)
