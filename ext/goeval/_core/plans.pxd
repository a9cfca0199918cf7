# A plan is a set of attacking moves: the target's liberties, and approach moves. Both static
# entropies try plans smallest first, and extend each that fails in every way that could mend it.

from libc.math cimport INFINITY, log
from libc.stdint cimport uint16_t, uint64_t

from goeval._core.fill cimport Fill
from goeval._core.position cimport MAX_AREA, Point, Position

cdef enum:
    MAX_PLANS = 2048

cdef enum Extension:
    CAPTURE  # all liberties of the defending string at a point
    CONNECT  # the point itself

cdef struct Plan:
    uint64_t key
    uint16_t parent, point, size
    unsigned char extension, works

cdef struct Plans:
    int count
    int size     # of the plans being tried
    int current  # the one that `next_plan` gave last
    bint found   # a plan of this size works, so no larger one is needed
    bint full    # a plan was dropped for lack of room
    Plan plans[MAX_PLANS]

cdef struct Measure:
    int moves     # n, or 0 when there is no way to capture
    double share  # c / n!, which fits a double where c might not
    bint exact

cdef double EYELESS[MAX_AREA + 1]  # n ln n - ln n!

# Starts with the plan `liberties`, which is then the current one.
cdef void open_plans(Plans* plans, Point target, const Fill* liberties) noexcept nogil
# Queues an extension of the current plan, whose moves are `fill`. Leaves `fill` as it was.
cdef void extend(
    Plans* plans, const Position* pos, Fill* fill, Extension how, Point p) noexcept nogil
# Moves on to the next plan worth trying, if there is one, and writes its moves to `fill`.
cdef bint next_plan(Plans* plans, const Position* pos, Fill* fill) noexcept nogil
cdef void moves_of(const Plans* plans, int index, const Position* pos, Fill* fill) noexcept nogil


cdef inline void accept(Plans* plans) noexcept nogil:
    plans.found = plans.plans[plans.current].works = True


cdef inline Measure measured(int moves, double share, bint exact) noexcept nogil:
    cdef Measure result
    result.moves, result.share, result.exact = moves, share, exact
    return result


cdef inline double entropy_of(Measure measure) noexcept nogil:
    if measure.moves == 0:
        return INFINITY
    return EYELESS[measure.moves] - (0 if measure.share == 1 else log(measure.share))
