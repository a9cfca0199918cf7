# One yes/no question as a game: can the attacker clear the target's points?
#
# Reading guide: `survey` looks at a position, `race` and `eyes` count it where they can,
# `shapes` and `patterns` give the hunches, `node` puts those together into a judgement or a list
# of moves, and `proof`, `sampling` and `alphabeta` search. `reader` is the face that Python sees.
# `notes` and `fitting` make the weights.
#
# The rules of the game:
# - Each colour plays only where the region lets it. A string with a liberty that its opponent may
#   not fill is safe, which is how walls and outside friends are assumed. One that is safe at
#   the start may never be captured, even if its owner fills that liberty.
# - The defender wins by joining a target to a safe string, by clearing the attacker's stake (its
#   side of a race), or by lasting: seki and repetition are no capture.
# - The side that wins by lasting may always pass; the other only to wait out a ko ban.
# - A side with ko threats may retake a ko at once, spending one.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from goeval._core.position cimport (
    MAX_AREA, NOWHERE, PASS, POINTS, ZOBRIST, Colour, Point, Position, Undo,
)

cdef enum:
    MAX_PLY = 200
    MOST_THREATS = 4  # stands for winning every ko; with no limit a double ko would never end

cdef enum:
    # Bits of `zone`, each shifted left by a colour.
    MAY_PLAY = 1
    EXIT = 4     # open space: a liberty here is a way out
    ANCHOR = 16  # a stone here makes its string safe

cdef struct Points:
    int count
    uint16_t at[MAX_AREA]

cdef struct Terms:
    int threats   # the attacker's ko threats, or minus the defender's
    int patience  # if above 0, the defender also wins by passing so many times; -1 once it has
    Colour holder  # who wins by lasting: the defender, unless the question is whether seki is all

cdef struct Step:
    Undo move
    Terms terms   # before the move

cdef struct Fight:
    Position pos
    Colour attacker, defender, to_play
    Terms terms
    uint8_t zone[POINTS]
    Points field       # every point whose contents can change
    Points targets, stake, exits
    Points anchors     # points with an ANCHOR bit that matter to the field
    bint encircles     # the defender could surround a wall, so false eyes may live
    int ply
    Step path[MAX_PLY]

# Derives the field and the anchors from the MAY_PLAY and EXIT bits of `zone`.
cdef void mark_out(Fight* fight) noexcept nogil
cdef void push(Fight* fight, Point p) noexcept nogil
cdef void pop(Fight* fight) noexcept nogil
cdef Terms terms_after(const Fight* fight, Point p) noexcept nogil
cdef uint64_t key_after(const Fight* fight, Point p, Terms terms) noexcept nogil
cdef bint captures_safe_string(const Fight* fight, Point p) noexcept nogil
# The point of the ko that playing at p would take, or NOWHERE.
cdef Point ko_taken_by(const Position* pos, Colour colour, Point p) noexcept nogil


cdef inline void append(Points* points, Point p) noexcept nogil:
    points.at[points.count] = p
    points.count += 1


cdef inline bint may_play(const Fight* fight, Colour colour, Point p) noexcept nogil:
    return fight.zone[p] & (MAY_PLAY << colour)


cdef inline Point banned_point(const Fight* fight) noexcept nogil:
    return fight.pos.ko if fight.pos.ko_colour == fight.to_play else NOWHERE


cdef inline int threats_of(const Fight* fight, Colour colour) noexcept nogil:
    """Negative when the opponent has them."""
    return fight.terms.threats if colour == fight.attacker else -fight.terms.threats


cdef inline uint64_t make_key(uint64_t stones, Colour to_play, Point ban,
                              Terms terms) noexcept nogil:
    # Threats are left out: the table knows for how many a result holds.
    return (stones ^ ZOBRIST[to_play][PASS] ^ ZOBRIST[0][ban]
            ^ (<uint64_t>(2 * terms.patience + terms.holder) * 0x9E3779B97F4A7C15ULL))


cdef inline uint64_t key_of(const Fight* fight) noexcept nogil:
    return make_key(fight.pos.hash, fight.to_play, banned_point(fight), fight.terms)


cdef inline Point earlier_move(const Fight* fight, int back) noexcept nogil:
    return fight.path[fight.ply - back].move.point if fight.ply >= back else PASS
