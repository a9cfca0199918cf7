from goeval._core.reader.node cimport Search
from goeval._core.reader.tree cimport Branch, Fork, Tree

# Reads on from where the fight stands until so many lines have been read from there, or it is
# settled, or the clock is out. Returns NULL if there is no memory.
cdef const Fork* sample(Search* search, int lines) noexcept nogil
# The move to play there, or NULL if none has been tried.
cdef const Branch* best_branch(const Tree* tree, const Fork* fork) noexcept nogil
# The fork of the position at ply `root`, for the moves allowed there. NULL without memory.
cdef Fork* root_fork(Search* search) noexcept nogil
# Reads so many lines from the fork at which the fight stands. Each ends at a position that is
# new, or better known than the way to it.
cdef void follow(Search* search, Fork* fork, int lines) noexcept nogil
