"""The entropy of every string, written to arrays: for one position, or each of a line."""

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBUF_WRITABLE, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport NAN

from goeval._core.board cimport CoreBoard
from goeval._core.clock cimport Clock, finish, look, start
from goeval._core.entropy cimport measure, variant_of
from goeval._core.plans cimport Measure, entropy_of
from goeval._core.position cimport (
    NOWHERE, POINTS, Point, Position, Undo, end_point, first_point, play, point_at,
)
from goeval._core.replay cimport Replay, apply_setup, move_colour, move_point, open_replay

from goeval.errors import GoevalError


cdef class Output:
    """A caller's array, held for writing."""

    cdef Py_buffer view

    def __cinit__(self, array, Py_ssize_t size):
        PyObject_GetBuffer(array, &self.view, PyBUF_C_CONTIGUOUS | PyBUF_WRITABLE)
        if self.view.len != size:
            raise GoevalError(f"the array has {self.view.len} bytes where {size} are needed")

    def __dealloc__(self):
        PyBuffer_Release(&self.view)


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
    cdef Undo record
    cdef Clock clock
    cdef Py_ssize_t i, positions = open_replay(&replay, &pos, steps) + 1
    cdef Output value_out = Output(values, positions * area * sizeof(double))
    cdef Output exact_out = Output(exact, positions * area)
    start(&clock, None, None, None)
    with nogil:
        for i in range(positions):
            if i:
                if pos.head[move_point(&replay)] != NOWHERE:
                    raise GoevalError(f"move {i} is on an occupied point")
                play(&pos, move_colour(&replay), move_point(&replay), &record)
                replay.step += 1
            apply_setup(&replay, &pos)
            write_map(&pos, kind, <double*>value_out.view.buf + i * area,
                      <char*>exact_out.view.buf + i * area)
            if look(&clock):
                break
    finish(&clock)
