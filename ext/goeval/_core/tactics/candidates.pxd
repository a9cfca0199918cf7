# The points that may matter to a string's capture, for either side, and why.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from goeval._core.position cimport POINTS, Point, Position, liberties_of, stones_of

cdef enum:
    MOST_CANDIDATES = 60
    MOST_STRINGS = 40
    PLACES = 1 + MOST_CANDIDATES + MOST_STRINGS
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

cdef enum:
    REASONS = 110  # role × that string's liberties × is it more than one stone?

cdef enum Sight:
    # What a point holds. The first four are numbered like colours, with Black defending.
    VACANT
    DEFENDING
    ATTACKING
    OFF_BOARD
    TARGET_STONE
    TARGET_LIBERTY
    WEAK_DEFENDING = 6   # an involved string: these three are followed by 2, 3 and more liberties
    WEAK_ATTACKING = 10
    WEAK_BESIEGING = 14

cdef enum:
    SIGHTS = 18

cdef struct Candidate:
    uint16_t point
    uint8_t remoteness              # 0 for the target's liberties
    uint8_t reason_count
    uint8_t reasons[MOST_REASONS + 1]  # the last is written and never read

cdef struct Candidates:
    uint8_t sight[POINTS]
    # Of a candidate, its index in `at` plus one; involved strings come after; elsewhere 0.
    uint8_t place[POINTS]
    uint64_t liberties[PLACES]      # by place, as a set of places; a candidate's is itself
    Candidate at[MOST_CANDIDATES]   # the target's liberties come first
    int count
    int outskirts                   # how many points are next to the target's liberties
    int weakest                     # the liberties of the weakest besieger, up to WEAK
    uint32_t besiegers              # how many have 1, 2 ... liberties, in four bits each
    uint32_t ataris                 # how many strings are in atari: two bits by role and size

# The target has fewer than WEAK liberties.
cdef void find_candidates(const Position* pos, Point target, bint defending, Point last,
                          Candidates* found) noexcept nogil


cdef inline bint needs_liberty_now(const Position* pos, Point target) noexcept nogil:
    """If so, only candidates less remote than CONTACT help: extending, or taking a besieger.

    A lone stone in atari may also set up a snapback or a ko.
    """
    return liberties_of(pos, target) == 1 and stones_of(pos, target) > 1
