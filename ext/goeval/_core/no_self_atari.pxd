# Entropy of capturing when every move must capture or keep two liberties. See raw.pxd.

from goeval._core.allowance cimport Allowance
from goeval._core.fill cimport Fill
from goeval._core.plans cimport Measure, Plans
from goeval._core.position cimport EMPTY, Colour, Point, Position, liberties_after, would_capture

cdef enum Verdict:
    WORKS
    FAILS
    TOO_HARD

# No moves here means "not without a sacrifice", which is not the same as alive.
cdef Measure measure_no_self_atari(
    const Position* pos, Point stone, Allowance* allowance) noexcept nogil
cdef Measure plan_no_self_atari(
    const Position* pos, Point stone, Allowance* allowance, Plans* plans) noexcept nogil
cdef Verdict judge_no_self_atari(const Position* pos, Point stone, Fill* fill) noexcept nogil
cdef object count_no_self_atari(const Position* pos, Point stone, const Fill* fill)


cdef inline bint avoids_self_atari(const Position* pos, Colour attacker, Point p) noexcept nogil:
    return pos.colour[p] == EMPTY and (
        would_capture(pos, attacker, p) or liberties_after(pos, attacker, p, 2) == 2)
