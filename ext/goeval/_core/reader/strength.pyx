"""A quick look at one string, for deciding which walls can be trusted."""

from goeval._core.board cimport CoreBoard, checked_point
from goeval._core.position cimport NOWHERE, Point, Position
from goeval._core.tactics.capture cimport FAILS, can_capture


def is_catchable(CoreBoard board not None, Point stone, int nodes):
    """Can the string be captured, even by ko, if its opponent starts?"""
    cdef Position pos = board.pos
    cdef bint caught
    if pos.head[checked_point(&pos, stone)] == NOWHERE:
        return False
    with nogil:
        caught = can_capture(&pos, stone, nodes).code != FAILS
    return caught
