# A position as both searches see it: judged, or opened into moves with their hunches.

from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t, uint64_t

from goeval._core.clock cimport Clock
from goeval._core.position cimport Colour, Point
from goeval._core.reader.eyes cimport EyeCache
from goeval._core.reader.fight cimport MAX_PLY, Fight, Terms
from goeval._core.reader.patterns cimport Scene
from goeval._core.reader.race cimport Liberties
from goeval._core.reader.shapes cimport Shapes
from goeval._core.reader.survey cimport Survey
from goeval._core.reader.table cimport Result, Table
from goeval._core.reader.tree cimport Tree

cdef enum:
    MOVE_POOL = 12000  # for all the nodes of a line together
    HABITS = 8192
    HABITS_PER_MOVE = 4

cdef enum Reason:
    UNDECIDED
    CAPTURED        # the target or the stake
    CONNECTED       # to a safe string
    TWO_EYES
    OUTLASTED       # the defender passed as often as it had to
    COUNTED
    NO_EYE_SPACE
    ESCAPED
    LADDER          # catches the target or the stake
    TOO_LONG

cdef struct Style:
    bint shortcuts  # merge liberties, count races, and know when there is no room for two eyes
    bint guessing   # also trust tethers, big eyes, escapes and ladders, and prune
    int reach       # if above 0, read only so far from the stones

cdef struct Move:
    uint64_t key    # these three only in a proof: where the move leads,
    Terms terms
    Result result   # and the result there, for the opponent
    float cost      # minus the log of the chance that this is the move, in bits
    uint16_t point
    uint16_t habits[HABITS_PER_MOVE]

cdef struct Node:
    uint64_t key
    uint32_t line   # a hash of the line that led here
    int threats
    Colour winner   # if judged, else EMPTY
    Reason reason
    bint sure       # no guess went into that, or into the list of moves
    bint ko_barred  # the mover would retake a ko but has no threat
    Move* moves
    int move_count
    float hunch     # the odds that the mover wins, in bits; from `list_moves`

cdef struct Search:
    Fight fight
    Style style
    Survey survey
    Liberties liberties
    Shapes shapes
    Scene scene
    EyeCache eyes
    Table table
    Tree tree
    Clock clock
    const int8_t* weights
    float habits[HABITS]      # more weights, learnt in this fight, which repeats its own shapes
    bint has_habits
    uint8_t on_line[1024]     # how many nodes of the line have keys that end so
    uint8_t first_moves[928]  # the moves allowed at ply `root`
    int root
    Node nodes[MAX_PLY + 1]
    Move pool[MOVE_POOL]

# These work on search.nodes[search.fight.ply]. `judge` comes first.
cdef Node* judge(Search* search) noexcept nogil
cdef void list_moves(Search* search, Node* node) noexcept nogil
cdef void descend(Search* search, Point p) noexcept nogil
cdef void ascend(Search* search) noexcept nogil
# Makes a habit of a move that won after so much work.
cdef void learn(Search* search, const Node* node, const Move* best, uint32_t work) noexcept nogil


cdef inline bint repeats(const Search* search) noexcept nogil:
    cdef const Node* node = &search.nodes[search.fight.ply]
    cdef int ply
    for ply in range(search.fight.ply - 2 if search.on_line[node.key % 1024] else -1, -1, -2):
        if search.nodes[ply].key == node.key and search.nodes[ply].threats == node.threats:
            return True
    return False
