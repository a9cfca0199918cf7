"""Fits the weights to notes, by logistic regression. Nothing that answers a question uses this."""

from libc.math cimport exp2f, log2f, sqrtf
from libc.stdint cimport uint16_t, uint32_t

import numpy as np

from goeval._core.position cimport EMPTY, MAX_AREA
from goeval._core.reader.node cimport Node, Search, ascend, descend, judge, list_moves
from goeval._core.reader.patterns cimport (
    MOVE_TRAITS, POSITION_TRAITS, STEPS_PER_BIT, WEIGHTS, describe_move, describe_position,
    move_bonus,
)
from goeval._core.reader.reader cimport Reader

cdef enum:
    BATCH = 250_000_000  # words of examples that are shuffled together
    LONGEST_EXAMPLE = 2 * POSITION_TRAITS + MAX_AREA * (MOVE_TRAITS + 2)

cdef struct Example:
    # Followed by an Option for the position, and one for each move.
    uint32_t moves
    float importance, moves_importance

cdef struct Option:
    # Followed by its traits.
    uint32_t traits
    float chance  # that the mover wins, or that this is the move

cdef struct Losses:
    double of_positions, positions, of_moves, moves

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
            self.add_example(search, position[0] / 65535.0, position[1], tried, moves)
        return notes

    cdef inline void add_option(self, int traits, float chance) noexcept:
        (<Option*>&self.words[self.used])[0] = Option(traits, chance)
        self.used += 2 + traits

    cdef int add_example(self, Search* search, float chance, int visits, const uint16_t** tried,
                         int count) except -1:
        cdef Node* node = &search.nodes[search.fight.ply]
        cdef Example* example = <Example*>&self.words[self.used]
        cdef float shares[256]
        cdef float total = 0, share, lag
        cdef int i, j
        list_moves(search, node)
        if node.move_count == 0:
            return 0
        for i in range(count):
            lag = max(chance - tried[i][2] / 65535.0, 0) / (0.3 * chance + 1e-6)
            shares[i] = (tried[i][2] == 65535) if chance == 1 else tried[i][1] / (1 + lag ** 4)
            total += shares[i]
        # Where every move fails, the visits only echo the priors.
        example[0] = Example(node.move_count, log2f(max(visits, 32)) / 5, (chance > 0.03) * min(
            3 * chance, 1) * log2f(max(visits, 8)) ** 2 / 25)
        self.starts.append(self.used)
        self.used += 3
        self.add_option(describe_position(&search.scene, &self.words[self.used + 2]), chance)
        for j in range(node.move_count):
            share = 0
            for i in range(count):
                if tried[i][0] == node.moves[j].point:
                    share = shares[i] / (total + 1e-9)
            self.add_option(describe_move(&search.scene, node.moves[j].point,
                                          &self.words[self.used + 2]), share)
        return 0

    def study(self, float position_rate, float move_rate):
        """One pass in random order. Returns the mean losses in bits: of positions, and of moves."""
        cdef Losses losses = Losses(0, 1e-9, 0, 1e-9)
        cdef Py_ssize_t start
        for start in self.shuffler.permutation(self.starts).tolist():
            learn(&self.weights[0], <const Example*>&self.words[start], position_rate, move_rate,
                  &losses)
        self.starts, self.used = [], 0
        return losses.of_positions / losses.positions, losses.of_moves / losses.moves


cdef inline const uint32_t* traits_of(const Option* option) noexcept nogil:
    return <const uint32_t*>(option + 1)


cdef inline const Option* after(const Option* option) noexcept nogil:
    return <const Option*>(traits_of(option) + option.traits)


cdef inline float odds_of(const Weight* weights, const Option* option) noexcept nogil:
    cdef float score = 0
    cdef unsigned i
    for i in range(option.traits):
        score += weights[traits_of(option)[i]].value
    return exp2f(min(max(score, -40), 40))


cdef inline void nudge(Weight* weights, const Option* option, float step,
                       float rate) noexcept nogil:
    """By AdaGrad, in which rare shapes take longer steps."""
    cdef Weight* weight
    cdef unsigned i
    for i in range(option.traits if abs(step) > 0.002 and rate else 0):
        weight = &weights[traits_of(option)[i]]
        weight.squares += step * step
        weight.value += rate * step / sqrtf(4 + weight.squares)


cdef inline float surprise(float due, float foreseen) noexcept nogil:
    return due * log2f(due / foreseen) if due > 0 else 0


cdef void learn(Weight* weights, const Example* example, float position_rate, float move_rate,
                Losses* losses) noexcept nogil:
    cdef const Option* position = <const Option*>(example + 1)
    cdef const Option* move = position
    cdef float odds[MAX_AREA + 1]
    cdef float share, total = 0
    cdef unsigned i
    for i in range(example.moves):
        move = after(move)
        odds[i] = odds_of(weights, move)
        total += odds[i]
    cdef float winning = odds_of(weights, position) * exp2f(move_bonus(log2f(total)))
    cdef float error = example.importance * (position.chance - winning / (1 + winning))
    losses.positions += example.importance
    losses.of_positions += example.importance * (
        surprise(position.chance, winning / (1 + winning))
        + surprise(1 - position.chance, 1 / (1 + winning)))
    losses.moves += example.moves_importance
    nudge(weights, position, error, position_rate)
    move = position
    for i in range(example.moves):
        move, share = after(move), odds[i] / total
        losses.of_moves += example.moves_importance * surprise(move.chance, share)
        nudge(weights, move, move_bonus(error * share)
              + example.moves_importance * (move.chance - share), move_rate)
