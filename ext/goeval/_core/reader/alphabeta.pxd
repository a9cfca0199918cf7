from goeval._core.evaluator cimport Leaf
from goeval._core.position cimport Point
from goeval._core.reader.node cimport Search

cdef enum:
    WON = 1000       # the score of a fight read to its end
    LONG_WAIT = 100  # start with this patience to have liberties counted instead of odds

cdef struct Estimate:
    float score  # for the side to move: odds in bits, or the target's effective liberties
    Point move
    int depth    # of the last search that was completed
    bint failed  # the evaluator did

# Deepens until the fight is decided or the clock is out. With no `leaf`, the reader's own is used.
cdef Estimate estimate(Search* search, const Leaf* leaf) noexcept nogil
