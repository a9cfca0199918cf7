# Can one string be caught? This file and ladder.pxd are what other readers need.
#
# Five liberties are an escape. Each function takes any stone of the string and leaves the
# position as it found it. The answers are estimates: only likely moves are tried.

from goeval._core.position cimport Point, Position
from goeval._core.tactics.graph cimport Threats
from goeval._core.tactics.search cimport Search

cdef enum Code:
    # For the side to move, numbered as in GNU Go.
    FAILS = 0
    WORKS = 1
    GOOD_KO = 2  # the opponent must find the first ko threat
    BAD_KO = 3

cdef struct Verdict:
    Code code
    Point move       # NOWHERE if it fails; PASS if a defender needs no move
    Threats threats  # who has ko threats in the reading that shows it
    bint finished    # False if a limit left it in doubt; the string then counts as escaping
    bint proved      # the capture is certain and needs no ko; only from `decide_with_care`

# Each reads about `nodes` positions at most.
cdef Verdict can_capture(Position* pos, Point stone, int nodes) noexcept nogil
cdef Verdict can_save(Position* pos, Point stone, int nodes) noexcept nogil

# The same for an open search, under its own clock. An easy question is answered at a small risk.
cdef Verdict decide(Search* search) noexcept nogil
# Takes no such risk, and tries to prove a capture against every legal defence.
cdef Verdict decide_with_care(Search* search) noexcept nogil
# Reads on until the chance that the verdict is wrong is below `risk`.
cdef Verdict read_until(Search* search, float risk) noexcept nogil
