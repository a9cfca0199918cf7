# The points that may matter to a string's capture, for either side, and why.

from libc.stdint cimport uint8_t

from goeval._core.position cimport POINTS, Point, Position, liberties_of, stones_of

cdef enum:
    MOST_CANDIDATES = 60
    MOST_REASONS = 3
    WEAK = 5  # no string with more liberties is ever involved

cdef enum:
    # What each step outwards from the target adds to remoteness, and where the walk ends.
    CONTACT = 12  # half for a besieger
    ACROSS_LIBERTY = 20
    SPARE_LIBERTY = 7
    FURTHEST = 64

cdef enum Role:
    # A candidate is a liberty of a string in one of these roles...
    TARGET
    BESIEGER       # touches the target
    BLOCKER        # an attacking string beside one of the target's liberties
    FRIEND         # a defending string there
    RESCUER        # a defending string that touches an involved attacking one
    PURSUER        # an attacking string that touches an involved defending one
    FAR_ATTACKER   # these two share a liberty with an involved string
    FAR_DEFENDER
    # ... or is next to such a liberty: a net, a jump or an approach move.
    NEAR_TARGET
    NEAR_ATTACKER
    NEAR_DEFENDER
    ROLES

cdef struct Candidate:
    Point point
    int remoteness                  # 0 for the target's liberties
    int reason_count
    uint8_t reasons[MOST_REASONS]   # role * WEAK + that string's liberties - 1

cdef struct Candidates:
    int count
    int outskirts                   # how many points are next to the target's liberties
    int weakest                     # the liberties of the weakest besieger, up to WEAK
    Candidate at[MOST_CANDIDATES]   # the target's liberties come first
    uint8_t place[POINTS]           # index in `at` plus one

# The target has fewer than WEAK liberties.
cdef void find_candidates(const Position* pos, Point target, Candidates* found) noexcept nogil


cdef inline bint needs_liberty_now(const Position* pos, Point target) noexcept nogil:
    """If so, only candidates less remote than CONTACT help: extending, or taking a besieger.

    A lone stone in atari may also set up a snapback or a ko.
    """
    return liberties_of(pos, target) == 1 and stones_of(pos, target) > 1
