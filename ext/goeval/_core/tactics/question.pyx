"""The capture reader as Python sees it."""

from goeval._core.board cimport CoreBoard, stone_of
from goeval._core.clock cimport Clock, StopFlag, finish, start
from goeval._core.position cimport Colour, Point, Position, other
from goeval._core.tactics.capture cimport Verdict, decide
from goeval._core.tactics.search cimport Search, close_search, open_search


def verdict(CoreBoard board not None, point, bint attacking, seconds, nodes, StopFlag stop=None):
    cdef Point stone = stone_of(board, point)
    cdef Position pos = board.pos
    cdef Colour mover = other(pos.colour[stone]) if attacking else pos.colour[stone]
    cdef Clock clock
    cdef Search search
    cdef Verdict found
    start(&clock, seconds, nodes, stop)
    with nogil:
        open_search(&search, &pos, stone, mover, &clock)
        found = decide(&search)
        close_search(&search)
    finish(&clock)
    return found.code, found.move, found.finished, clock.nodes
