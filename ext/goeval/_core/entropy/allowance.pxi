# The work that the strings of one position share, so that a board full of tangles is still quick.


cdef Allowance full_allowance() noexcept nogil:
    cdef Allowance allowance
    allowance.raw, allowance.no_self_atari = 2, 24
    return allowance


cdef inline int work_limit(double left, int most) noexcept nogil:
    """For the next string. Once nothing is left, each still gets enough for a simple count."""
    return <int>(most * min(1.0, max(left, 0.01)))
