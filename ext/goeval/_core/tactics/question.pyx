"""The capture reader as Python sees it."""

from goeval._core.board cimport CoreBoard, stone_of
from goeval._core.clock cimport Clock, StopFlag, finish, start
from goeval._core.position cimport NOWHERE, Colour, Point, Position, other
from goeval._core.tactics.capture cimport Verdict, decide, decide_with_care
from goeval._core.tactics.ladder cimport LONGEST_LADDER, follow_ladder
from goeval._core.tactics.line cimport LONGEST_LINE, main_line
from goeval._core.tactics.search cimport Search, close_search, open_search


def ask(CoreBoard board not None, point, bint attacking, seconds, nodes, StopFlag stop=None,
        bint explain=False):
    """(code, move, proved, finished, line, nodes). Lines and proofs need `explain`."""
    cdef Point stone = stone_of(board, point)
    cdef Position pos = board.pos
    cdef Colour mover = other(pos.colour[stone]) if attacking else pos.colour[stone]
    cdef Point line[LONGEST_LINE]
    cdef Clock clock
    cdef Search search
    cdef Verdict found
    cdef int length = 0
    cdef long long spent
    start(&clock, seconds, nodes, stop)
    with nogil:
        open_search(&search, &pos, stone, mover, &clock)
        found = decide_with_care(&search) if explain else decide(&search)
        spent = clock.nodes
        if explain and not clock.interrupted:
            length = main_line(&search, &found, line)
        close_search(&search)
    finish(&clock)
    # The proof assumes simple ko and no suicide.
    proved = found.proved and not board.allows_suicide and not board.forbids_repeats
    move = None if found.move == NOWHERE else found.move
    return found.code, move, proved, found.finished, [p for p in line[:length]], spent


def ladder_line(CoreBoard board not None, point, bint attacking):
    """The moves of the ladder, up to the capture or the escape; none if there is no ladder."""
    cdef Point stone = stone_of(board, point)
    cdef Point line[LONGEST_LADDER]
    cdef int length = follow_ladder(&board.pos, stone, attacking, line)
    return [p for p in line[:length]]
