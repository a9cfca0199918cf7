"""Fits the weights to notes, by logistic regression. Nothing that answers a question uses this."""

from libc.math cimport exp2f, log2f, sqrtf
from libc.stdint cimport uint16_t, uint32_t

import numpy as np

from goeval._core.position cimport EMPTY, MAX_AREA
from goeval._core.reader.node cimport Node, Search, ascend, descend, judge, list_moves
from goeval._core.reader.patterns cimport (
    MOVE_TRAITS, POSITION_TRAITS, STEPS_PER_BIT, WEIGHTS, describe_move, describe_position,
)
from goeval._core.reader.reader cimport Reader

cdef enum:
    BATCH = 250_000_000  # words of examples that are shuffled together
    LONGEST_EXAMPLE = 2 * POSITION_TRAITS + MAX_AREA * (MOVE_TRAITS + 2)

cdef struct Example:
    # Followed by `options` Options. One is a position; more are the moves of one.
    uint32_t options
    float importance

cdef struct Option:
    # Followed by its traits.
    uint32_t traits
    float chance  # that the mover wins, or that this is the move

cdef struct Weight:
    float value, squares


cdef class Fit:
    """`collect` examples until it is full, then `study` them."""

    cdef Weight[::1] weights
    cdef uint32_t[::1] words
    cdef Py_ssize_t used
    cdef list starts
    cdef object shuffler

    def __init__(self, bytes weights):
        table = np.zeros(WEIGHTS, dtype=[("value", "f4"), ("squares", "f4")])
        if weights is not None:
            table["value"] = np.frombuffer(weights, np.int8) / STEPS_PER_BIT
        self.weights = table
        self.words = np.empty(BATCH + LONGEST_EXAMPLE, np.uint32)
        self.starts, self.shuffler = [], np.random.default_rng(0)

    @property
    def table(self):
        return np.asarray(self.weights)

    @property
    def is_full(self):
        return self.used > len(self.words) - LONGEST_EXAMPLE

    def fitted(self):
        steps = np.rint(np.asarray(self.weights)["value"] * STEPS_PER_BIT)
        return steps.clip(-127, 127).astype(np.int8).tobytes()

    def collect(self, Reader reader not None, bytes notes not None):
        """The reader stands where the notes were taken."""
        reader.allow(None)
        if notes:
            self.walk(reader.search, <const uint16_t*><const char*>notes)

    cdef const uint16_t* walk(self, Search* search, const uint16_t* notes) except NULL:
        cdef int i, moves = notes[2]
        cdef const uint16_t* position = notes
        cdef const uint16_t* tried[256]
        notes += 3
        for i in range(moves):
            tried[i] = notes
            notes += 4
            if tried[i][3]:
                search.nodes[search.fight.ply].moves = search.pool
                search.nodes[search.fight.ply].move_count = 0
                descend(search, tried[i][0])
                notes = self.walk(search, notes)
                ascend(search)
        if position[1] and not self.is_full and judge(search).winner == EMPTY:
            self.add_position(search, position[0] / 65535.0, position[1])
            self.add_moves(search, position[0] / 65535.0, position[1], tried, moves)
        return notes

    cdef int start(self, int options, float importance) except -1:
        self.starts.append(self.used)
        (<Example*>&self.words[self.used])[0] = Example(options, importance)
        self.used += 2
        return 0

    cdef inline void add_option(self, int traits, float chance) noexcept:
        (<Option*>&self.words[self.used])[0] = Option(traits, chance)
        self.used += 2 + traits

    cdef int add_position(self, Search* search, float chance, int visits) except -1:
        self.start(1, log2f(max(visits, 32)) / 5)
        self.add_option(describe_position(&search.scene, &self.words[self.used + 2]), chance)
        return 0

    cdef int add_moves(self, Search* search, float chance, int visits, const uint16_t** tried,
                       int count) except -1:
        cdef Node* node = &search.nodes[search.fight.ply]
        cdef float shares[256]
        cdef float total = 0, share, lag
        cdef int i, j
        if chance < 0.03:
            return 0
        for i in range(count):
            lag = max(chance - tried[i][2] / 65535.0, 0) / (0.3 * chance)
            shares[i] = (tried[i][2] == 65535) if chance == 1 else tried[i][1] / (1 + lag ** 4)
            total += shares[i]
        list_moves(search, node)
        if node.move_count < 2 or total == 0:
            return 0
        self.start(node.move_count, min(3 * chance, 1) * log2f(max(visits, 8)) ** 2 / 25)
        for j in range(node.move_count):
            share = 0
            for i in range(count):
                if tried[i][0] == node.moves[j].point:
                    share = shares[i] / total
            self.add_option(describe_move(&search.scene, node.moves[j].point,
                                          &self.words[self.used + 2]), share)
        return 0

    def study(self, float value_rate, float move_rate):
        """One pass in random order. Returns the mean losses in bits: of positions, and of moves."""
        cdef double[2] losses = [0, 0]
        cdef double[2] totals = [1e-9, 1e-9]
        cdef const Example* example
        cdef Py_ssize_t start
        cdef bint of_moves
        for start in self.shuffler.permutation(self.starts).tolist():
            example = <const Example*>&self.words[start]
            of_moves = example.options > 1
            losses[of_moves] += example.importance * learn(
                &self.weights[0], example, move_rate if of_moves else value_rate)
            totals[of_moves] += example.importance
        self.starts, self.used = [], 0
        return losses[0] / totals[0], losses[1] / totals[1]


cdef inline const uint32_t* traits_of(const Option* option) noexcept nogil:
    return <const uint32_t*>(option + 1)


cdef inline const Option* after(const Option* option) noexcept nogil:
    return <const Option*>(traits_of(option) + option.traits)


cdef float learn(Weight* weights, const Example* example, float rate) noexcept nogil:
    """One step of AdaGrad, in which rare shapes take longer steps. Returns the loss before it."""
    cdef const Option* option = <const Option*>(example + 1)
    cdef Weight* weight
    cdef float odds[MAX_AREA + 1]
    cdef float score, step, loss = 0, total = example.options == 1
    cdef unsigned i, j
    for i in range(example.options):
        score = 0
        for j in range(option.traits):
            score += weights[traits_of(option)[j]].value
        odds[i] = exp2f(min(max(score, -40), 40))
        total += odds[i]
        option = after(option)
    option = <const Option*>(example + 1)
    if example.options == 1 and option.chance < 1:
        loss = (1 - option.chance) * log2f((1 - option.chance) * total)
    for i in range(example.options):
        if option.chance > 0:
            loss += option.chance * log2f(option.chance * total / odds[i])
        step = example.importance * (option.chance - odds[i] / total)
        for j in range(option.traits if abs(step) > 0.002 and rate else 0):
            weight = &weights[traits_of(option)[j]]
            weight.squares += step * step
            weight.value += rate * step / sqrtf(4 + weight.squares)
        option = after(option)
    return loss
