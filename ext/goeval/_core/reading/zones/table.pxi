# The table of proved zones (Shih et al. 2023). A zone holds for every position that agrees with it,
# so it cannot be found by a hash. It is filed in a trie, under those of its points that have
# changed since the search began.

cdef enum:
    SAFE = 2000  # liberties that a wall is given, so that nothing captures it

cdef struct Link:
    # In the trie: a point with its colour, and the links below; or NOWHERE, and a zone.
    # In a proof: a move, and the zone that it leads to.
    uint16_t point, colour
    uint32_t target, next  # indices, where 0 is none

cdef struct Zone:
    PointSet points
    uint32_t moves  # the winner's move or the loser's tries, as links; none if the fight is over
    uint16_t ban    # of a ko, if that is among the points
    int16_t threats

cdef struct Zones:
    Colour winner
    bint has_kos          # if not, the winner takes no ko and the loser may retake any
    PointSet walls        # the winner's stones that are taken as safe
    PointSet prey         # the points of the stones that the winner is to capture, if any
    PointSet stake        # in a race, those of its own that it must not lose first
    PointSet start[EDGE]  # the points of each colour, EMPTY too, when the search began
    PointSet now[EDGE]
    Zone* proved
    Link* links           # the trie starts at the one that the side to move numbers
    uint32_t count, link_count, capacity, limit

cdef enum:
    LINKS_PER_ZONE = 8  # on average
    FEWEST_ZONES = 256


cdef bint make_room(Zones* zones) noexcept nogil:
    """For one more zone. False if the table is full."""
    cdef size_t capacity = max(min(2 * zones.capacity, zones.limit), <uint32_t>FEWEST_ZONES)
    if (zones.count < zones.capacity
            and zones.link_count + 3 * MAX_AREA < LINKS_PER_ZONE * zones.capacity):
        return True
    if not (capacity > zones.capacity and resize(<void**>&zones.proved, capacity * sizeof(Zone))
            and resize(<void**>&zones.links, capacity * LINKS_PER_ZONE * sizeof(Link))):
        return False
    zones.capacity = capacity
    return make_room(zones)


cdef void see_position(Zones* zones, const Position* pos) noexcept nogil:
    cdef Point p
    memset(zones.now, 0, sizeof(zones.now))
    for p in range(first_point(), end_point(pos)):
        if pos.colour[p] != EDGE:
            put(&zones.now[pos.colour[p]], p)


cdef void open_zones(Zones* zones, const Fight* fight, Colour winner) noexcept nogil:
    cdef int i
    zones.winner, zones.has_kos = winner, not has_threats(fight, other(winner))
    zones.count, zones.link_count = 1, EDGE
    memset(zones.links, 0, EDGE * sizeof(Link))
    see_position(zones, &fight.pos)
    memcpy(zones.start, zones.now, sizeof(zones.now))
    for i in range(fight.targets.count if winner == fight.attacker else 0):
        put(&zones.prey, fight.targets.at[i])
    for i in range(fight.rivals.count):
        put(&zones.stake, fight.rivals.at[i])


cdef inline uint32_t add_link(Zones* zones, Point p, Colour colour, uint32_t target,
                              uint32_t next) noexcept nogil:
    zones.links[zones.link_count] = Link(p, colour, target, next)
    zones.link_count += 1
    return zones.link_count - 1


cdef inline PointSet changed_points(const Zones* zones) noexcept nogil:
    return either(minus(zones.now[EMPTY], zones.start[EMPTY]),
                  either(minus(zones.now[BLACK], zones.start[BLACK]),
                         minus(zones.now[WHITE], zones.start[WHITE])))


cdef inline Point ban_within(const Zones* zones, const Fight* fight,
                             const PointSet* points) noexcept nogil:
    return banned_point(fight) if zones.has_kos and has(points, banned_point(fight)) else NOWHERE


cdef uint32_t keep_zone(Zones* zones, const Fight* fight, PointSet points,
                        uint32_t moves) noexcept nogil:
    """Files the zone of the position on the board, and returns its index."""
    cdef PointSet changed = both(points, changed_points(zones))
    cdef uint32_t link, parent = fight.to_play
    cdef Point p
    cdef Zone* zone = &zones.proved[zones.count]
    zone.points, zone.moves = points, moves
    zone.ban, zone.threats = ban_within(zones, fight, &points), fight.terms.threats * zones.has_kos
    while p := take(&changed):
        link = zones.links[parent].target
        while link and (zones.links[link].point != p
                        or zones.links[link].colour != fight.pos.colour[p]):
            link = zones.links[link].next
        if not link:
            link = add_link(zones, p, fight.pos.colour[p], 0, zones.links[parent].target)
            zones.links[parent].target = link
        parent = link
    link = add_link(zones, NOWHERE, EMPTY, zones.count, zones.links[parent].target)
    zones.links[parent].target = link
    zones.count += 1
    return zones.count - 1


cdef uint32_t find_zone(const Zones* zones, const Fight* fight) noexcept nogil:
    """One that holds for the position on the board, or 0."""
    cdef PointSet changed = changed_points(zones)
    return find_below(zones, fight, &changed, fight.to_play, 0)


cdef uint32_t find_below(const Zones* zones, const Fight* fight, const PointSet* changed,
                         uint32_t parent, int depth) noexcept nogil:
    """So many changed points have led to `parent`, and a zone there must have no others."""
    cdef uint32_t found = 0, index = zones.links[parent].target
    cdef const Link* link
    cdef const Zone* zone
    while index and not found:
        link = &zones.links[index]
        if link.point == NOWHERE:
            zone = &zones.proved[link.target]
            if (size_of(both(zone.points, changed[0])) == depth
                    and zone.ban == ban_within(zones, fight, &zone.points)
                    and zone.threats == fight.terms.threats * zones.has_kos):
                found = link.target
        elif fight.pos.colour[link.point] == link.colour:
            found = find_below(zones, fight, changed, index, depth + 1)
        index = link.next
    return found
