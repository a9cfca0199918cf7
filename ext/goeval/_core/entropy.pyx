"""One string's entropy for Python: exact integer counts, and the orders themselves."""

from goeval._core.board cimport CoreBoard, stone_of, vertex_of
from goeval._core.fill cimport Fill, add_point, clear_fill
from goeval._core.no_self_atari cimport (
    avoids_self_atari, count_no_self_atari, measure_no_self_atari, plan_no_self_atari,
)
from goeval._core.plans cimport Plans, entropy_of, moves_of
from goeval._core.position cimport EMPTY, Colour, Undo, is_suicide, other, play, undo
from goeval._core.raw cimport count_raw, measure_raw, plan_raw

from math import factorial

from goeval.errors import GoevalError

VARIANTS = ("raw", "no-self-atari")


cdef int variant_of(object name) except -1:
    if not isinstance(name, str) or name not in VARIANTS:
        raise GoevalError(f"{name!r:.40} is not a static variant: use {' or '.join(VARIANTS)}")
    return VARIANTS.index(name)


cdef Measure measure(const Position* pos, Point stone, int variant) noexcept nogil:
    return measure_raw(pos, stone) if variant == RAW else measure_no_self_atari(pos, stone)


cdef Measure plan(const Position* pos, Point stone, int variant, Plans* plans) noexcept nogil:
    return plan_raw(pos, stone, plans) if variant == RAW else plan_no_self_atari(pos, stone, plans)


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
    cdef Fill fill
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

    cdef list best_moves(self):
        """The moves that begin a shortest capture."""
        cdef Position* pos = &self.board.pos
        cdef Plans plans
        cdef Fill fill, candidates
        cdef Undo record
        cdef int i, j
        cdef Measure after, before = self.checked(plan(pos, self.stone, self.variant, &plans))
        clear_fill(&candidates)
        for i in range(plans.count):
            if plans.plans[i].works:
                moves_of(&plans, i, pos, &fill)
                for j in range(fill.count):
                    add_point(&candidates, fill.points[j])
        moves = sorted([candidates.points[i] for i in range(candidates.count)
                        if is_allowed(pos, self.attacker, candidates.points[i], self.variant)])
        if before.moves <= 1:
            return moves
        best = []
        for p in moves:
            play(pos, self.attacker, p, &record)
            after = measure(pos, self.stone, self.variant)
            undo(pos, &record)
            if self.checked(after).moves == before.moves - 1:
                best.append(p)
        return best

    cdef Measure checked(self, Measure result) except *:
        if not result.exact:
            raise GoevalError(f"the ways to capture {vertex_of(self.board, self.stone)} "
                              "are too tangled to list: its entropy is only an estimate")
        return result

    def orders(self):
        """Yields each shortest capture as vertices, in reading order."""
        line = []
        choices = [iter(self.best_moves())]
        while choices:
            p = next(choices[len(line)], None)
            if p is None:
                choices.pop()
            else:
                self.board.push(self.attacker, p)
                line.append(vertex_of(self.board, p))
                if self.board.pos.colour[self.stone] != EMPTY:
                    choices.append(iter(self.best_moves()))
                    continue
                yield tuple(line)
            if line:
                line.pop()
                CoreBoard.undo(self.board)
