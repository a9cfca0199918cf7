"""Turns readings with and without ko threats into a verdict."""

from libc.math cimport INFINITY

from goeval._core.position cimport NOWHERE, Colour, other
from goeval._core.tactics.graph cimport CAUGHT, Node
from goeval._core.tactics.search cimport close_search, grant_threats, open_search, read
from goeval._core.tactics.weights cimport GIVE_UP


cdef inline bint mover_wins(const Search* search, const Node* root) noexcept nogil:
    return (root.effort == CAUGHT) != (search.mover == search.defender)


cdef Verdict decide(Search* search) noexcept nogil:
    cdef Node plain = read(search, GIVE_UP), with_threats
    cdef bint wins = mover_wins(search, &plain)
    cdef Verdict verdict = Verdict(WORKS if wins else FAILS, plain.move if wins else NOWHERE, True)
    if plain.needs_ko and not search.clock.out:
        grant_threats(search, other(search.mover) if wins else search.mover)
        with_threats = read(search, GIVE_UP)
        if mover_wins(search, &with_threats):
            verdict = Verdict(WORKS if wins else BAD_KO, with_threats.move, True)
        elif wins:
            verdict.code = GOOD_KO
    verdict.finished = not (search.clock.out or search.full)
    return verdict


cdef Verdict ask(Position* pos, Point stone, Colour mover, int nodes) noexcept nogil:
    cdef Clock clock = Clock(0, nodes, nodes, INFINITY, INFINITY, NULL, False, False)
    cdef Search search
    open_search(&search, pos, stone, mover, &clock)
    cdef Verdict verdict = decide(&search)
    close_search(&search)
    return verdict


cdef Verdict can_capture(Position* pos, Point stone, int nodes) noexcept nogil:
    return ask(pos, stone, other(pos.colour[stone]), nodes)


cdef Verdict can_save(Position* pos, Point stone, int nodes) noexcept nogil:
    return ask(pos, stone, pos.colour[stone], nodes)
