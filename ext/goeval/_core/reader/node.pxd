# A position as both searches see it: judged, or opened into moves with their hunches.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from goeval._core.clock cimport Clock
from goeval._core.position cimport Colour, Point
from goeval._core.reader.eyes cimport EyeCache
from goeval._core.reader.fight cimport MAX_PLY, Fight, Terms
from goeval._core.reader.patterns cimport MOVE_TRAITS, POSITION_TRAITS, WEIGHTS
from goeval._core.reader.race cimport Liberties
from goeval._core.reader.survey cimport Survey
from goeval._core.reader.table cimport Result, Table

cdef enum:
    MOVE_POOL = 12000  # for all the nodes of a line together

cdef enum Reason:
    UNDECIDED
    CAPTURED        # the target or the stake
    CONNECTED       # to a safe string
    TWO_EYES
    OUTLASTED       # the defender passed as often as it had to
    COUNTED
    NO_EYE_SPACE
    ESCAPED
    HUNCH
    TOO_LONG

cdef struct Style:
    bint shortcuts  # merge liberties, count races, and know when there is no room for two eyes
    bint guessing   # also trust tethers, big eyes and escapes
    int reach       # if above 0, read only so far from the stones
    float doubt     # end a line when a hunch is worth this many bits

cdef struct Move:
    uint64_t key
    Result result   # for the opponent, after the move
    Terms terms
    float cost      # minus the log of the chance that this is the move, in bits
    uint16_t point, trait_count
    uint16_t traits[MOVE_TRAITS]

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
    float hunch     # the odds that the mover wins, in bits
    int trait_count
    uint16_t traits[POSITION_TRAITS]

cdef struct Search:
    Fight fight
    Style style
    Survey survey
    Liberties liberties
    EyeCache eyes
    Table table
    Clock clock
    float weights[WEIGHTS]
    float* squares            # while fitting weights: the summed squares of their steps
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
# Moves the weights towards what reading found. `best` is the winning move, or NULL for a loss.
cdef void learn(Search* search, const Node* node, const Move* best, uint32_t work) noexcept nogil
