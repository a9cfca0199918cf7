# What a player sees in a fight before reading: which strings are safe, where the defender's room
# is, and which of its points could still be eyes.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from goeval._core.position cimport EMPTY, POINTS, Colour, Point, count_beside, other
from goeval._core.reader.fight cimport EXIT, Fight, Points

cdef enum:  # the role of a string
    TARGET
    FRIEND    # the defender's, and not safe
    HAVEN     # the defender's, and safe
    WALL      # the attacker's, and safe
    TETHERED  # the attacker's, with two ways to join a wall; only when guessing
    LOOSE     # the attacker's, and open to capture
    STAKE     # loose, and the attacker loses with it
    ROLES

cdef enum:  # the look of a point
    OPEN       # empty, and too near a wall to be an eye
    REAL       # empty, and could be a real eye
    FALSE      # empty, and could only be a false one
    BEYOND     # empty, and closed to the defender
    DEFENDING
    WALLING
    INTRUDING  # a loose stone
    RACING     # a stone of the stake
    OFF_BOARD
    LOOKS

cdef enum:
    MAX_TRACKED = 64  # strings and regions in the test for two eyes; with more it is skipped
    FAR = 8           # a way out this long is none

cdef struct Region:
    # A connected part of the room, as in Benson's test. Masks are over `Survey.friends`.
    uint64_t border, vital
    int size, intruders, real
    bint closed

cdef struct Survey:
    uint8_t look[POINTS]
    uint8_t role[POINTS]     # by head
    uint8_t links[POINTS]    # by head of a loose string: liberties at which it can join a wall
    uint8_t eye[POINTS]      # for points of the room, loose stones too: OPEN, REAL or FALSE
    uint8_t space[POINTS]    # for REAL points: how many are connected to it
    uint8_t space_of[POINTS]   # their place in `spaces`
    uint8_t eye_state[POINTS]  # and how near they are to being an eye
    uint8_t way[POINTS]      # the effort of leading a stone from here to a haven or an exit
    uint8_t index[POINTS]    # by head: its place in `friends`
    uint8_t region_of[POINTS]
    uint32_t seen[POINTS]    # equal to `stamp` for the room and the heads of `friends`
    uint32_t stamp
    Points room              # empty points and loose stones that the targets can reach
    Points friends           # heads of the defender's strings around the room, targets first
    Points intruders         # heads of the attacker's strings in the room
    Points spaces            # one point of each connected set of REAL points
    Region regions[MAX_TRACKED]
    int region_count, target_count, real_count
    int eyes                 # closed regions with room for a real one
    Point target, stake      # the head, where just one string is left; else NOWHERE
    bint stake_left, racing  # racing: the stake is left and not safe
    bint connected           # a target is safe
    bint has_way_out         # the room touches a haven or an exit
    bint has_havens, has_tethers
    bint trimmed             # points were left out of the room for being far off
    int way_out              # the least `way` beside a target

cdef void open_survey(Survey* survey, const Fight* fight) noexcept nogil  # once per region
cdef void find_roles(Survey* survey, const Fight* fight) noexcept nogil
cdef void find_room(Survey* survey, const Fight* fight) noexcept nogil
cdef void find_eye_space(Survey* survey, const Fight* fight, bint guessing) noexcept nogil
cdef int eye_at(const Survey* survey, const Fight* fight, Point p) noexcept nogil


cdef inline bint in_room(const Survey* survey, Point p) noexcept nogil:
    return survey.seen[p] == survey.stamp and survey.look[p] != DEFENDING


cdef inline bint is_hostile(const Survey* survey, Point p) noexcept nogil:
    """Is this a point that the defender will never hold?"""
    return (1 << survey.look[p]) & ((1 << WALLING) | (1 << BEYOND))


cdef inline bint is_exit(const Fight* fight, Colour colour, Point p) noexcept nogil:
    return (fight.zone[p] & (EXIT << colour) and fight.pos.colour[p] == EMPTY
            and count_beside(&fight.pos, p, other(colour)) == 0)
