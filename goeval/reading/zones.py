"""Proves a result by relevance zones: against every move on the board, with no region assumed."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from goeval._core.board import PASS_POINT, has_plain_rules
from goeval._core.reading import THREATS, ConnectionReader, LifeReader, Reader
from goeval.go.budget import MOST, Budget
from goeval.go.position import Chain, as_group, stones_of
from goeval.reading.explain import main_line
from goeval.reading.fight import Fight, Goal
from goeval.reading.result import Grade, Result, Zone
from goeval.reading.surroundings import Surroundings

Vetting = Callable[[list[Chain]], Iterable[Chain]]  # which of these strings may not be walls

_QUICK = 3_000  # nodes: most lives that can be proved at all are proved in so many
# What shows each grade: whether the mover wins, and with how many ko threats for the winner.
_CLAIMS = {
    Grade.WORKS: [(True, -THREATS)],
    Grade.GOOD_KO: [(False, THREATS), (True, 0)],
    Grade.BAD_KO: [(False, 0), (True, THREATS)],
    Grade.FAILS: [(False, -THREATS)],
}


def proved(result: Result, budget: Budget, vet: Vetting = lambda _: ()) -> Result:
    """The same with its zone, if one is found. A doubtful death may also turn out to be a life."""
    fight, is_estimate = result.fight, result.certainty == "estimated"
    if not _is_provable(fight) or result.seki or len({part.grade for part in result.parts}) > 1:
        return result
    if fight.goal is Goal.LIFE and result.certainty != "proved":
        life = Grade.FAILS if result.question.is_attack else Grade.WORKS
        quick, outright = budget.at_most(_QUICK), None
        if result.grade is life and (not is_estimate or _walls_for(fight, fight.owner)):
            outright = replace(result, zone=_zone(result, quick))
        elif result.grade is not life and not (result.all_clear or result.is_exact):
            outright = _corrected(fight, result.question.mover, life, quick)
        if outright and outright.zone:
            return outright
    if not is_estimate or (fight.goal is not Goal.LIFE and result.grade.ko):
        return result
    return replace(result, zone=_zone(result, budget.part(MOST), vet))


def _corrected(fight: Fight, mover: int, grade: Grade, budget: Budget) -> Result | None:
    life = Result.stating(fight, mover, grade, PASS_POINT)
    if (zone := _zone(life, budget, any_move=True)) is None:
        return None
    line = main_line(life, zone.move, budget) if life.grade else ()
    return replace(life, move=zone.move, line=line, living=tuple(zone.survivor.stones), zone=zone)


def _is_provable(fight: Fight) -> bool:
    """The search for a capture has tried already."""
    is_free = fight.goal is not Goal.CAPTURE and not (fight.has_given_region or fight.inside)
    return is_free and has_plain_rules(fight.position.board)


def _zone(
    result: Result, budget: Budget, vet: Vetting = list, *, any_move: bool = False
) -> Zone | None:
    """Without a `vet`, it takes no walls."""
    fight, mover, move = result.fight, result.question.mover, result.best_move
    # A group lives if any part does, so the proof keeps to one string, and shows that it is that.
    living = [chain for chain in fight.group if chain.stones[0] in result.living] or fight.group
    survivor = fight.named if fight.named in living else living[0]
    points, walls = set[int](), list[Chain]()
    for wins, threats in _CLAIMS[result.grade]:
        if budget.is_spent:
            return None
        winner = mover if wins else 3 - mover
        safe = set(near := _walls_for(fight, winner)).difference(vet(near))
        reader = prover(fight, mover, winner, threats, safe, survivor)
        index = reader.prove_zone(wins, *budget.limits(), None if any_move else [move])
        budget.spend(reader.nodes)
        if not index:
            return None
        zone, moves = reader.zone(index)
        points.update(zone)
        walls += [wall for wall in safe if not set(zone).isdisjoint(wall.stones)]
        move = next(iter(moves), PASS_POINT) if wins else move
    return Zone(frozenset(points), as_group(walls), move, survivor)


def prover(
    fight: Fight, mover: int, winner: int, threats: int, walls: Iterable[Chain], survivor: Chain
) -> Reader:
    """A reader that is ready for `prove_zone`. The `threats` are the winner's.

    If the winner's group is to live, that must be by the string `survivor`.
    """
    position, defender = fight.position, 3 - winner if fight.rival else fight.owner
    safe = [p for p in (*stones_of(walls), *position.pass_alive) if position.colour[p] == winner]
    reader: Reader
    if fight.ends:
        reader = ConnectionReader(position.board, *fight.ends, fight.table_mb / 4)
        reader.set_walls(safe if winner != defender else ())
    else:
        targets, stake = fight.own_first(defender) if winner != defender else ((survivor,), ())
        stake = () if position.is_pass_alive(*stake) else stake
        reader = LifeReader(position.board, stones_of(targets), stones_of(stake), fight.spare_mb)
        reader.set_walls(safe)
        region = fight.regions[defender]  # it only guides the winner's moves
        reader.set_region(region.attacker, region.defender, region.exits if safe else ())
        reader.set_pruning(False, False)
    reader.begin(mover != defender, -threats if winner == defender else threats)
    return reader


def _walls_for(fight: Fight, winner: int) -> list[Chain]:
    """The winner's strings near the fight that look safe, though they are not pass-alive."""
    position, lives = fight.position, winner == fight.owner and not fight.rival
    if lives and fight.goal is Goal.CONNECTION:
        return []
    group, rival = fight.own_first(3 - winner) if fight.rival else (fight.group, ())
    view = Surroundings(position, group, rival)
    near = {*view.near, *position.rim(view.near), *stones_of(group), *fight.points}
    chains = as_group(chain for p in near for chain in position.beside(p, winner))
    return [
        chain
        for chain in chains
        if chain not in (*rival, *fight.weak) and not position.is_pass_alive(chain)
        if not view.liberties.issuperset(chain.liberties)
        if (view.is_safe_friend(chain, 0) if lives else view.is_sound(chain, view.liberties))
    ]


class ZoneTable:
    """The lives and deaths that were proved in a game. Each holds while its zone is unchanged."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, int], list[tuple[Grade, Zone, set[int], dict[int, int]]]] = {}

    def keep(self, result: Result) -> None:
        """A ko is left out, since it may turn on a ban."""
        fight, zone = result.fight, result.zone
        if zone and fight.goal is Goal.LIFE and not result.grade.ko:
            contents = {p: fight.position.colour[p] for p in zone.points}
            kept = self._kept.setdefault((zone.survivor.stones[0], result.question.mover), [])
            kept.append((result.grade, zone, set(stones_of(fight.group)), contents))

    def recall(self, fight: Fight, mover: int) -> Result | None:
        """One that holds for this fight. Whoever asks must see that the walls are still safe."""
        position, stones = fight.position, stones_of(fight.group)
        for stone in stones if fight.goal is Goal.LIFE and _is_provable(fight) else ():
            for grade, zone, prey, contents in self._kept.get((stone, mover), ()):
                lives = bool(grade) == (mover == fight.owner)
                if all(position.colour[p] == colour for p, colour in contents.items()) and (
                    lives or prey.issuperset(stones)
                ):
                    walls = (p for p in stones_of(zone.walls) if p in contents)
                    now = as_group(map(position.chain, walls))
                    now_zone = replace(zone, walls=now, survivor=position.chain(stone))
                    return replace(Result.stating(fight, mover, grade, zone.move), zone=now_zone)
        return None
