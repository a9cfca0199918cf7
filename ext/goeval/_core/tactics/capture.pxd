# Can one string be caught? This file and ladder.pxd are what other readers need.
#
# Five liberties are an escape. Each function takes any stone of the string and leaves the
# position as it found it. The answers are estimates: only likely moves are tried.

from goeval._core.clock cimport Clock
from goeval._core.position cimport Point, Position
from goeval._core.tactics.search cimport Search

cdef enum Code:
    # For the side to move, numbered as in GNU Go.
    FAILS = 0
    WORKS = 1
    GOOD_KO = 2  # the opponent must find the first ko threat
    BAD_KO = 3

cdef struct Verdict:
    Code code
    Point move     # NOWHERE if it fails; PASS if a defender needs no move
    bint finished  # False if a limit stopped the reading; the string then counts as escaping
    bint proved    # the capture is certain and needs no ko; only from `decide`

# Each reads about `nodes` positions at most.
cdef Verdict can_capture(Position* pos, Point stone, int nodes) noexcept nogil
cdef Verdict can_save(Position* pos, Point stone, int nodes) noexcept nogil

# The same for an open search, under its own clock. Unless `proof_nodes` is 0, a capture is audited,
# then checked against every legal defence in about that many nodes, or more after a long search.
cdef Verdict decide(Search* search, int proof_nodes) noexcept nogil
