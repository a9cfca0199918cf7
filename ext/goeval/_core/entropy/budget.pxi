# The work that the strings of one position share, so that a board full of tangles is still quick.

cdef struct Budget:
    # What is left for each variant, in multiples of the most that one string may take.
    double raw, no_self_atari


cdef inline Budget full_budget() noexcept nogil:
    return Budget(raw=2, no_self_atari=24)


cdef inline int work_limit(double left, int most) noexcept nogil:
    """For the next string. Once nothing is left, each still gets enough for a simple count."""
    return <int>(most * min(1.0, max(left, 0.01)))
