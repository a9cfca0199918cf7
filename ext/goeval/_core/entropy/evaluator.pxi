# Leaf evaluators: how safe a string is, as a number that its defender wants to raise.
#
# goeval.go.evaluators.resolve_evaluator makes an Evaluator from whatever a user passes. Make one
# for each search, and keep it alive while its `leaf` is in use.

BUILT_IN = ("entropy", "entropy-no-self-atari", "liberties")

cdef double SACRIFICE = 2  # having to sacrifice costs the attacker about two moves
cdef double LIMIT = 1e9    # of a plugin's scores, since only Benson's test may say "infinite"

# Public, and so fixed: see docs/research.md.
ctypedef double (*Plugin)(const uint8_t* points, int stride, int rows, int columns,
                          int row, int column, int to_play) noexcept nogil


cdef double by_entropy(
        const Position* pos, Point target, Colour to_play, void* context) noexcept nogil:
    return raw_entropy(pos, target)


cdef double by_no_self_atari(
        const Position* pos, Point target, Colour to_play, void* context) noexcept nogil:
    cdef Budget budget = full_budget()
    cdef Plans plans
    cdef double value = entropy_of(plan_no_self_atari(pos, target, &budget, &plans))
    return value if value < INFINITY else raw_entropy(pos, target) + SACRIFICE


cdef double by_liberties(
        const Position* pos, Point target, Colour to_play, void* context) noexcept nogil:
    return liberties_of(pos, target)


cdef inline double limited(double value) noexcept nogil:
    return value if isnan(value) else max(-LIMIT, min(value, LIMIT))


cdef double by_pointer(
        const Position* pos, Point target, Colour to_play, void* context) noexcept nogil:
    return limited((<Plugin>context)(&pos.colour[first_point()], STRIDE, pos.rows, pos.columns,
                                     row_of(target), column_of(target), to_play))


cdef double by_callable(
        const Position* pos, Point target, Colour to_play, void* context) noexcept with gil:
    cdef Evaluator evaluator = <Evaluator>context
    cdef CoreBoard board
    if evaluator.error is not None:
        return NAN
    try:
        board = evaluator.board_type()  # its own, so that the plugin may keep it or play on it
        board.pos = pos[0]
        board.next_colour = to_play
        value = evaluator.function(board, vertex_of(board, target))
        try:
            return limited(value)
        except (TypeError, OverflowError):
            raise GoevalError(f"the evaluator returned {value!r:.40}, not a score") from None
    except BaseException as error:
        evaluator.error = error
        return NAN


cdef class Evaluator:
    def __cinit__(self, function, board_type=None, uintptr_t address=0):
        """A name, a callable that takes a `board_type`, or what keeps the code at `address`."""
        self.function, self.board_type = function, board_type
        if address:
            self.leaf = Leaf(by_pointer, <void*>address, False, True)
        elif function == "entropy":
            self.leaf = Leaf(by_entropy, NULL, True, False)
        elif function == "entropy-no-self-atari":
            self.leaf = Leaf(by_no_self_atari, NULL, True, True)
        elif function == "liberties":
            self.leaf = Leaf(by_liberties, NULL, False, False)
        else:
            self.leaf = Leaf(<LeafFunction>by_callable, <void*>self, False, True)

    cdef int fail(self) except -1:
        error, self.error = self.error, None
        raise GoevalError("the evaluator returned NaN") if error is None else error
