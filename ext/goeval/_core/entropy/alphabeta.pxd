# Iterative-deepening alpha-beta (principal variation search), for any `Game`.
#
# There are two: entropy/search.pxi plays for one string, and reading/life/estimate.pxi plays a
# fight. Both put entropy, or a plugin, at the leaves.

cdef enum:
    MAX_DEPTH = 100  # plies

# A score is for the side to play. It is the bits of the leaf's double, which keep its order and
# leave room above every finite number for wins, the quicker the higher.
ctypedef int64_t Score

cdef extern from *:
    """
    #define GOEVAL_WIN (INT64_MAX - 1)
    #define GOEVAL_SLOWEST_WIN (GOEVAL_WIN - 1000)
    #define GOEVAL_NO_SCORE INT64_MIN
    """
    const Score WIN "GOEVAL_WIN"
    const Score SLOWEST_WIN "GOEVAL_SLOWEST_WIN"
    const Score NO_SCORE "GOEVAL_NO_SCORE"

cdef struct Line:
    int length
    uint16_t moves[MAX_DEPTH]

cdef struct Frame:
    # A node of the line being read.
    int depth, ply
    Score alpha, beta, best
    Point best_move

cdef struct ScoreEntry:
    uint64_t key
    Score score
    uint16_t move
    int16_t depth
    uint8_t bound

cdef struct ScoreTable:
    ScoreEntry* entries  # in pairs: the first keeps the deeper result, the second the newer
    size_t mask          # the index of the last pair's first entry
    size_t limit         # of entries
    int64_t stored


cdef class Game:
    cdef Clock* clock
    cdef ScoreTable table
    cdef bint selective  # moves cost unequal depths, so a deeper result stands for a shallower one
    cdef bint failed     # the evaluator did
    cdef Line lines[MAX_DEPTH + 1]  # by ply: the best play from there
    # The result of the last iteration that was completed.
    cdef Score score
    cdef Line line
    cdef int plies

    # The score if the line ends here, else NO_SCORE.
    cdef Score leaf(self, int depth, int ply) noexcept nogil
    cdef uint64_t key(self) noexcept nogil
    # Calls `try_move`, with the hint first, until it says to stop; or else sets `frame.best`.
    cdef void try_moves(self, Frame* frame, Point hint) noexcept nogil
    cdef void play(self, Point move, int ply) noexcept nogil
    cdef void undo(self, int ply) noexcept nogil


# Spends `cost` of the depth on a move, and says whether the node is finished.
cdef bint try_move(Game game, Frame* frame, Point move, int cost) noexcept nogil
# Deepens by `step` at a time, until the score reaches `decisive` either way or the clock is out.
# Scores beyond `window` are all alike.
cdef int deepen(Game game, int most_plies, int step, Score decisive, Score window) except -1 nogil


cdef inline Score to_score(double value) noexcept nogil:
    cdef Score bits
    memcpy(&bits, &value, sizeof(bits))
    return bits if bits >= 0 else -(bits & INT64_MAX)


cdef inline double to_value(Score score) noexcept nogil:
    cdef Score bits = score if score >= 0 else -score
    cdef double value
    memcpy(&value, &bits, sizeof(bits))
    return value if score >= 0 else -value
