"""The entropy of every string, written to arrays: for one position, or each of a line."""

from libc.math cimport NAN

from goeval._core.arrays cimport HeldArray
from goeval._core.board cimport CoreBoard
from goeval._core.clock cimport Clock, finish, look, start
from goeval._core.entropy cimport measure, variant_of
from goeval._core.plans cimport Measure, entropy_of
from goeval._core.position cimport (
    NOWHERE, POINTS, Point, Position, end_point, first_point, point_at,
)
from goeval._core.replay cimport Replay, advance, apply_setup, open_replay


cdef void write_map(const Position* pos, int variant, double* values, char* exact) noexcept nogil:
    cdef double value_by_head[POINTS]
    cdef char exact_by_head[POINTS]
    cdef Measure result
    cdef Point p
    cdef int row, column
    value_by_head[NOWHERE], exact_by_head[NOWHERE] = NAN, True
    for p in range(first_point(), end_point(pos)):
        if pos.head[p] == p:
            result = measure(pos, p, variant)
            value_by_head[p], exact_by_head[p] = entropy_of(result), result.exact
    for row in range(pos.rows):
        for column in range(pos.columns):
            p = pos.head[point_at(row, column)]
            values[row * pos.columns + column] = value_by_head[p]
            exact[row * pos.columns + column] = exact_by_head[p]


def count_positions(CoreBoard board not None, bytes steps not None):
    cdef Replay replay
    return open_replay(&replay, &board.pos, steps) + 1


def write_maps(CoreBoard board not None, bytes steps not None, variant, values, exact):
    """Fills a float64 and a bool array, each (positions, rows, columns), starting from `board`."""
    cdef Position pos = board.pos
    cdef int kind = variant_of(variant), area = pos.rows * pos.columns
    cdef Replay replay
    cdef Clock clock
    cdef Py_ssize_t i, positions = open_replay(&replay, &pos, steps) + 1
    cdef HeldArray value_out = HeldArray(values, positions * area * sizeof(double))
    cdef HeldArray exact_out = HeldArray(exact, positions * area)
    start(&clock, None, None, None)
    with nogil:
        apply_setup(&replay, &pos)
        for i in range(positions):
            if i:
                advance(&replay, &pos)
            write_map(&pos, kind, <double*>value_out.view.buf + i * area,
                      <char*>exact_out.view.buf + i * area)
            if look(&clock):
                break
    finish(&clock)
