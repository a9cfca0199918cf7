"""Writes down what sampling found, for fitting the weights. Nothing else uses this.

Notes are 16-bit words that walk the tree. A position is its chance, its visits (0 if it is only
on the way to others) and its number of moves; each move is its point, visits and chance, and
whether a position follows.
"""

from cpython cimport array
from libc.stdint cimport uint64_t

import array

from goeval._core.clock cimport start
from goeval._core.reader.node cimport Search, ascend, descend, repeats
from goeval._core.reader.reader cimport Reader
from goeval._core.reader.sampling cimport follow, root_fork
from goeval._core.reader.tree cimport NO_FORK, Branch, Fork


cdef class NoteTaker:
    """Notes the positions with `enough` visits. One in `rarity` of the others is read on until it
    has them, since hunches are needed most where the search has hardly looked."""

    cdef Search* search
    cdef array.array words
    cdef unsigned enough, rarity
    cdef uint64_t luck
    cdef bytearray seen

    def __init__(self, unsigned enough, unsigned rarity):
        self.enough, self.rarity, self.luck = enough, rarity, 1

    def take(self, Reader reader not None):
        self.search, self.words = reader.search, array.array("H")
        self.seen = bytearray(reader.search.tree.most_forks)
        reader.allow(None)
        start(&reader.search.clock, None, 10**9, None)
        cdef Fork* root = root_fork(reader.search)
        if root != NULL:
            self.note(root, False)
        return self.words.tobytes()

    cdef bint note(self, Fork* fork, bint probed) except -1:
        cdef Search* search = self.search
        cdef Py_ssize_t before = len(self.words), place
        cdef Branch branch
        cdef int i
        self.luck = self.luck * 6364136223846793005ULL + 1442695040888963407ULL
        cdef bint chosen = (not probed and fork.visits < self.enough
                            and (self.luck >> 33) % self.rarity == 0)
        if chosen:
            follow(search, fork, 2 * self.enough - fork.visits)
        if fork.tried == 0 or probed and fork.visits < self.enough:
            return False
        cdef bint wanted = chosen or fork.visits >= self.enough
        cdef Fork noted = fork[0]
        cdef unsigned short[4] row = [
            <int>(65535 * noted.chance), min(noted.visits, 65535) * wanted, noted.tried, 0]
        array.extend_buffer(self.words, <char*>row, 3)
        for i in range(noted.tried):
            branch = search.tree.branches[noted.first + i]
            row = [branch.point, min(branch.visits, 65535), <int>(65535 * branch.chance), False]
            array.extend_buffer(self.words, <char*>row, 4)
            place = len(self.words) - 1
            if branch.fork == NO_FORK or self.seen[branch.fork]:
                continue
            self.seen[branch.fork] = True
            search.nodes[search.fight.ply].moves = search.pool
            search.nodes[search.fight.ply].move_count = 0
            descend(search, branch.point)
            if not repeats(search) and self.note(&search.tree.forks[branch.fork], probed or chosen):
                self.words.data.as_ushorts[place] = wanted = True
            ascend(search)
        if not wanted:
            array.resize_smart(self.words, before)
        return wanted
