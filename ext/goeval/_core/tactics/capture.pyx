"""Turns readings with and without ko threats into a verdict."""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from goeval._core.clock cimport look, now
from goeval._core.position cimport NOWHERE, PASS, Colour, other
from goeval._core.tactics.audit cimport Inquiry, audit, exhausted
from goeval._core.tactics.graph cimport CAUGHT, Node
from goeval._core.tactics.proof cimport prove_capture
from goeval._core.tactics.search cimport close_search, grant_threats, open_search, read, stopped
from goeval._core.tactics.weights cimport (
    AUDIT_NODES, AUDIT_TIMES, FULL_PROOF, GIVE_UP, PATIENCE, PROOF_SHARE,
)

cdef struct Reading:
    Node root
    bint finished, proved


cdef Reading read_out(Search* search, int proof_nodes) noexcept nogil:
    """Searches and checks by turns, until a capture stands or is given up."""
    cdef Clock* clock = search.clock
    cdef Reading reading
    cdef Inquiry inquiry
    cdef bint by_ko, holds, overturned = False
    reading.proved = False
    while True:
        reading.root = read(search, clock.max_nodes - clock.nodes)
        reading.finished = reading.root.effort == CAUGHT or reading.root.effort >= GIVE_UP
        if reading.root.effort != CAUGHT or proof_nodes == 0:
            return reading
        if reading.root.count == 0 and proof_nodes < FULL_PROOF:
            return reading  # a ladder, which takes far longer to prove than to read

        inquiry = Inquiry(search, AUDIT_NODES + AUDIT_TIMES * clock.nodes, PATIENCE, False, False)
        holds = audit(&inquiry)
        by_ko = inquiry.met_ban or reading.root.needs_ko
        if holds:
            inquiry.met_ban = False
            inquiry.last_node = clock.nodes + proof_nodes + clock.nodes // PROOF_SHARE
            holds = prove_capture(&inquiry)
        reading.root = read(search, 0)
        if reading.root.effort == CAUGHT and (holds or exhausted(&inquiry)):
            break
        overturned = True

    reading.root.needs_ko = inquiry.met_ban or (by_ko and not holds)
    reading.proved = holds and not inquiry.met_ban
    if overturned and stopped(search) and not inquiry.sampled:
        reading.root.effort = 1  # as likely to be wrong as the captures before it
        reading.finished = False
    return reading


cdef Reading read_without_threats(Search* search, int proof_nodes) noexcept nogil:
    """Leaves half of the limits for the reading with threats, if that will be needed."""
    cdef Clock* clock = search.clock
    cdef int64_t max_nodes = clock.max_nodes
    cdef double deadline = clock.deadline
    clock.max_nodes -= max_nodes // 2
    clock.next_look = min(clock.next_look, clock.max_nodes)
    clock.deadline = (now() + deadline) / 2
    cdef Reading reading = read_out(search, proof_nodes)
    clock.max_nodes, clock.deadline = max_nodes, deadline
    if clock.out and not look(clock) and not reading.root.needs_ko:
        return read_out(search, proof_nodes)
    return reading


cdef inline Point move_of(const Reading* reading) noexcept nogil:
    # A defender stopped before trying anything has no move to name.
    return PASS if reading.root.move == NOWHERE else reading.root.move


cdef inline bint mover_wins(const Search* search, const Reading* reading) noexcept nogil:
    return (reading.root.effort == CAUGHT) != (search.mover == search.defender)


cdef Verdict decide(Search* search, int proof_nodes) noexcept nogil:
    cdef Reading plain = read_without_threats(search, proof_nodes), with_threats
    cdef bint wins = mover_wins(search, &plain)
    cdef Verdict verdict = Verdict(WORKS if wins else FAILS, move_of(&plain) if wins else NOWHERE,
                                   plain.finished, plain.proved)
    if plain.root.needs_ko and not stopped(search):
        grant_threats(search, other(search.mover) if wins else search.mover)
        with_threats = read_out(search, proof_nodes)
        verdict.finished &= with_threats.finished
        if mover_wins(search, &with_threats):
            verdict.code, verdict.move = WORKS if wins else BAD_KO, move_of(&with_threats)
        elif wins:
            verdict.code = GOOD_KO
        verdict.proved = with_threats.proved and search.ko_master == search.defender
    return verdict


cdef Verdict ask(Position* pos, Point stone, Colour mover, int nodes) noexcept nogil:
    cdef Clock clock = Clock(0, nodes, nodes, INFINITY, INFINITY, NULL, False, False)
    cdef Search search
    open_search(&search, pos, stone, mover, &clock)
    cdef Verdict verdict = decide(&search, 0)
    close_search(&search)
    return verdict


cdef Verdict can_capture(Position* pos, Point stone, int nodes) noexcept nogil:
    return ask(pos, stone, other(pos.colour[stone]), nodes)


cdef Verdict can_save(Position* pos, Point stone, int nodes) noexcept nogil:
    return ask(pos, stone, pos.colour[stone], nodes)
