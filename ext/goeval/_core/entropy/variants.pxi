# The static variants of entropy behind one switch.

cdef enum Variant:
    RAW
    NO_SELF_ATARI


VARIANTS = ("raw", "no-self-atari")


cpdef int variant_of(object name) except -1:
    if not isinstance(name, str) or name not in VARIANTS:
        raise GoevalError(f"{name!r:.40} is not a static variant: use {' or '.join(VARIANTS)}")
    return VARIANTS.index(name)


cdef Measure plan(const Position* pos, Point stone, int variant, Plans* plans,
                  Budget* budget) noexcept nogil:
    if variant == RAW:
        return plan_raw(pos, stone, budget, plans)
    return plan_no_self_atari(pos, stone, budget, plans)


cdef object count_plan(const Position* pos, Point stone, int variant, const PointList* fill):
    return count_raw(pos, stone, fill) if variant == RAW else count_no_self_atari(pos, stone, fill)


cdef bint is_allowed(const Position* pos, Colour attacker, Point p, int variant) noexcept nogil:
    if variant == NO_SELF_ATARI:
        return avoids_self_atari(pos, attacker, p)
    return pos.colour[p] == EMPTY and not is_suicide(pos, attacker, p)


def string_entropy(CoreBoard board not None, point, variant):
    """(moves, orders, value, exact)."""
    cdef int i, kind = variant_of(variant)
    cdef Point stone = stone_of(board, point)
    cdef Position pos = board.pos
    cdef Plans plans
    cdef PointList fill
    cdef Budget budget = full_budget()
    cdef Measure result = plan(&pos, stone, kind, &plans, &budget)
    orders = 0
    if result.moves == 0:
        return None, 0, entropy_of(result), result.exact
    if result.exact:
        for i in range(plans.count):
            if plans.plans[i].works:
                moves_of(&plans, i, &pos, &fill)
                orders += count_plan(&pos, stone, kind, &fill)
    else:
        numerator, denominator = float(result.share).as_integer_ratio()
        orders = max(1, (factorial(result.moves) * numerator + denominator // 2) // denominator)
    return result.moves, orders, entropy_of(result), result.exact


cdef class Capture:
    """A capture under way, on a board of its own."""

    cdef CoreBoard board
    cdef Point stone
    cdef Colour attacker
    cdef int variant

    def __cinit__(self, CoreBoard board not None, point, variant):
        self.variant = variant_of(variant)
        self.board = CoreBoard.copy(board)
        self.stone = stone_of(self.board, point)
        self.attacker = other(self.board.pos.colour[self.stone])

    cdef list shortest_plans(self):
        """The sets of moves of the shortest captures."""
        cdef Plans plans
        cdef PointList fill
        cdef Budget budget = full_budget()
        cdef int i
        if not plan(&self.board.pos, self.stone, self.variant, &plans, &budget).exact:
            raise GoevalError(f"the ways to capture {vertex_of(self.board, self.stone)} "
                              "are too tangled to list: its entropy is only an estimate")
        found = []
        for i in range(plans.count):
            if plans.plans[i].works:
                moves_of(&plans, i, &self.board.pos, &fill)
                found.append({p for p in fill.points[:fill.count]})
        return found

    cdef bint can_finish(self, set moves) except -1:
        cdef PointList fill
        clear_list(&fill)
        for p in moves:
            add_point(&fill, p)
        return count_plan(&self.board.pos, self.stone, self.variant, &fill) > 0

    def orders(self, list plans=None):
        """Yields each shortest capture as vertices, in reading order.

        It keeps to what is left of the first `plans`. Measuring afresh after a move could run into
        the bound on work, where the count did not.
        """
        plans = plans or self.shortest_plans()
        for p in sorted(set().union(*plans)):
            if is_allowed(&self.board.pos, self.attacker, p, self.variant):
                self.board.push(self.attacker, p)
                move = vertex_of(self.board, p)
                if self.board.pos.colour[self.stone] == EMPTY:
                    yield (move,)
                elif rests := [moves - {p} for moves in plans
                               if p in moves and self.can_finish(moves - {p})]:
                    for rest in self.orders(rests):
                        yield (move, *rest)
                CoreBoard.undo(self.board)
