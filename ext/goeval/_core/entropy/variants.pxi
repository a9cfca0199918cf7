# The static variants of entropy behind one switch.

cdef enum Variant:
    RAW
    NO_SELF_ATARI


VARIANTS = ("raw", "no-self-atari")


cdef int variant_of(object name) except -1:
    if not isinstance(name, str) or name not in VARIANTS:
        raise GoevalError(f"{name!r:.40} is not a static variant: use {' or '.join(VARIANTS)}")
    return VARIANTS.index(name)


cdef Measure measure(const Position* pos, Point stone, int variant, Budget* budget) noexcept nogil:
    if variant == RAW:
        return measure_raw(pos, stone, budget)
    return measure_no_self_atari(pos, stone, budget)


cdef Measure plan(const Position* pos, Point stone, int variant, Plans* plans) noexcept nogil:
    cdef Budget budget = full_budget()
    if variant == RAW:
        return plan_raw(pos, stone, plans)
    return plan_no_self_atari(pos, stone, &budget, plans)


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
    cdef Measure result = plan(&pos, stone, kind, &plans)
    orders = 0
    if result.moves == 0:
        return None, 0, entropy_of(result), result.exact
    if result.exact:
        for i in range(plans.count):
            if plans.plans[i].works:
                moves_of(&plans, i, &pos, &fill)
                orders += (count_raw(&pos, stone, &fill) if kind == RAW
                           else count_no_self_atari(&pos, stone, &fill))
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
        cdef int i
        if not plan(&self.board.pos, self.stone, self.variant, &plans).exact:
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
        cdef Verdict verdict
        if not moves:
            return True
        clear_list(&fill)
        for p in moves:
            add_point(&fill, p)
        if self.variant == RAW:
            return captures_raw(&self.board.pos, self.stone, &fill)
        verdict = judge_no_self_atari(&self.board.pos, self.stone, &fill)
        if verdict == TOO_HARD:
            raise GoevalError(f"the ways to capture {vertex_of(self.board, self.stone)} "
                              "are too tangled to list")
        return verdict == WORKS

    cdef list next_moves(self, list plans):
        """Each move that begins one of `plans`, with what is then left of those that it begins.

        Measuring afresh after a move could run into the bound on work, where the count did not.
        """
        cdef Undo record
        found = []
        for p in sorted(set().union(*plans)):
            if is_allowed(&self.board.pos, self.attacker, p, self.variant):
                play(&self.board.pos, self.attacker, p, &record)
                rests = [moves - {p} for moves in plans if p in moves]
                rests = [moves for moves in rests if self.can_finish(moves)]
                undo(&self.board.pos, &record)
                if rests:
                    found.append((p, rests))
        return found

    def orders(self):
        """Yields each shortest capture as vertices, in reading order."""
        line = []
        choices = [iter(self.next_moves(self.shortest_plans()))]
        while choices:
            p, plans = next(choices[len(line)], (None, None))
            if p is None:
                choices.pop()
            else:
                self.board.push(self.attacker, p)
                line.append(vertex_of(self.board, p))
                if self.board.pos.colour[self.stone] != EMPTY:
                    choices.append(iter(self.next_moves(plans)))
                    continue
                yield tuple(line)
            if line:
                line.pop()
                CoreBoard.undo(self.board)
