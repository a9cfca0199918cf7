# Benson's test: a string is pass-alive when no sequence of the attacker's moves captures it.


# Looks only at the strings that this one's eyes depend on, so it is cheap enough for a search.
cdef bint is_pass_alive(const Position* pos, Point stone) noexcept nogil
# The same, given the string's eyes. Adds to `alive` the heads of all that it proves pass-alive,
# and to `walls` the `wall_bit` of each string that it looked at.
cdef bint prove_alive(const Position* pos, Point stone, const Regions* eyes, PointSet* alive,
                      uint64_t* walls) noexcept nogil
# Sets `alive` to the heads of all pass-alive strings, of both colours.
cdef void find_pass_alive(const Position* pos, PointSet* alive) noexcept nogil
