# What a player would notice about each candidate move, as indices into the table of priors.

from libc.stdint cimport uint16_t

from goeval._core.position cimport Point, Position

cdef enum:
    ESCAPE_LIBERTIES = 5
    MOST_MOVES = 64
    NOTICED = 24  # features of one move; unused places hold 0, which weighs nothing

cdef enum:
    # Where each group of features starts. L stands for the target's liberties, 1 to 4.
    REASON = 1                    # L × why the point is a candidate
    REMOTENESS = REASON + 220
    STRENGTH = REMOTENESS + 11    # on a liberty? × alone? × stones taken × own liberties
    ATARI = STRENGTH + 48         # L × what is put in atari × own liberties
    CONNECTION = ATARI + 48       # the weakest string joined × own liberties
    REACH = CONNECTION + 20       # L × on a liberty? × the most that the target can then get
    EXTENSION = REACH + 48        # L × what the target gets by playing here
    CONTEST = EXTENSION + 28      # on a liberty? × own liberties × the opponent's, playing here
    CORNER = CONTEST + 24         # two neighbours and the point between them
    RAY = CORNER + 125            # a neighbour and the point beyond it
    LAST_MOVE = RAY + 25          # L × distance from it
    OWN_MOVE = LAST_MOVE + 24     # distance from the move before that
    SIEGE = OWN_MOVE + 6          # L × the weakest besieger's liberties × is this one of them?
    OPENNESS = SIEGE + 40         # L × points next to the target's liberties
    LONE = OPENNESS + 40          # L, if the target is one stone
    PASSING = LONE + 4            # L
    FEATURES = PASSING + 4

cdef struct Scene:
    const Position* pos
    Point target       # on the board, with fewer than ESCAPE_LIBERTIES
    bint defending
    Point last, own    # the two latest moves, or NOWHERE

cdef struct Described:
    Point move
    bint escapes  # it makes five liberties, and is then the only move listed
    uint16_t features[NOTICED]

# Writes at most MOST_MOVES, leaving out suicides and moves that plainly lose. The ko rule is
# the caller's.
cdef int describe_moves(const Scene* scene, Described* out) noexcept nogil
