# What a player would notice about each candidate move, as indices into the table of priors.

from libc.stdint cimport uint16_t

from goeval._core.position cimport Point, Position

cdef enum:
    ESCAPE_LIBERTIES = 5
    MOST_MOVES = 64
    NOTICED = 24  # features of one move; unused places hold 0, which weighs nothing
    FEATURES = 65536

cdef struct Scene:
    const Position* pos
    Point target       # on the board, with fewer than ESCAPE_LIBERTIES
    bint defending
    Point last, own    # the two latest moves, or NOWHERE
    Point banned       # the ko that takes a threat to retake, or NOWHERE

cdef struct Described:
    uint16_t features[NOTICED]

cdef struct Description:
    Point escape                  # a move that makes five liberties; if so, nothing else is set
    int count
    Described position            # weighs the chance that no move works
    Point moves[MOST_MOVES]
    Described of[MOST_MOVES]

# Leaves out suicides and moves that plainly lose.
cdef void describe_moves(const Scene* scene, Description* out) noexcept nogil
