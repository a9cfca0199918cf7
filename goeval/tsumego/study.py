"""The engine and the reader take turns on a problem, in rounds of ever more nodes."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from goeval._core.board import colour_of
from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.go.board import Board
from goeval.go.budget import HALF, Budget
from goeval.go.position import Chain, Position, as_group
from goeval.reading.connection import Connection
from goeval.reading.escape import openness
from goeval.reading.fight import Fight
from goeval.status.fights import find_fights
from goeval.status.judge import Judge
from goeval.status.solution import Source
from goeval.tsumego.reading import WIDTH, Enclosure, Reading
from goeval.tsumego.stakes import Stake, friend_of, stakes

_CROWD = 100  # with more stones, a position is a game's even if it is set up like a problem
_FIRST_ROUND, _GROWTH = 6_000.0, 1.5  # the engine's nodes
_READER = (0.5, 2.5)  # beside those, the reader's: in the open, and behind walls
_MOST_READINGS, _MOST_MOVES = 3, 4  # that are read in a round
_FREE = 0.5  # the chance to escape of a string that faces the open board
_FEWEST_VISITS = (400, 100)  # of the engine before it ends: without an exact reading, and with one
_SURE, _READ = 0.9, 0.8  # it ends at this chance for moves that the reader is so sure of


class Study:
    """The engine finds what is at stake, within any `view`, unless the `source` has `given` it."""

    def __init__(
        self, judge: Judge, view: Collection[int], source: Source, given: Stake | None = None
    ) -> None:
        from goeval.tsumego.engine import ProblemSearch  # NumPy is too slow for start-up

        self.judge, self.source, self.given = judge, source, given
        marked = given.group + given.rival if given else ()
        self.search = ProblemSearch(judge.position, judge.chances.context, view, marked)
        self.readings: list[Reading] = []  # the largest stake first
        self.known: dict[Stake, list[Reading]] = {}

    @property
    def move(self) -> str:
        return next(iter(self.search.chances()), "PASS")

    def run(self, budget: Budget) -> "Study":
        """Until the two agree, or the limit comes. There is always one round."""
        search, nodes = self.search, _FIRST_ROUND
        while True:
            visits = search.visits
            search.deepen(budget.part(HALF, nodes))
            is_sealed = any(one.is_sealed for one in self.readings[:1])
            self._read(budget.at_most(_READER[is_sealed] * nodes))
            if budget.is_spent or search.visits == visits or self._is_settled():
                return self
            nodes *= _GROWTH

    def _read(self, budget: Budget) -> None:
        position, search = self.judge.position, self.search
        found = {self.given: 1.0} if self.given else stakes(position, search.swings())
        sizes: dict[Reading, float] = {}
        for stake, size in [*found.items()][:_MOST_READINGS]:
            if stake not in self.known:
                fights = self._fights(stake, budget.table_mb / _MOST_READINGS)
                self.known[stake] = [*map(Reading, fights)]
            sizes |= dict.fromkeys(self.known[stake], size)
        moves, self.readings = [*search.chances()][:_MOST_MOVES], [*sizes][:_MOST_READINGS]
        budget.each(lambda one, share: one.read(moves, share), self.readings)
        evidence = defaultdict[str, float](float)
        for one in self.readings:
            for move, odds in one.evidence().items():
                evidence[move] += sizes[one] * odds
        search.weigh(evidence)
        for main in self.readings[:1]:
            search.stake = main.fight.group + main.fight.rival
            search.proved = main.works if main.is_proved and main.gain == 1 else {}

    def _fights(self, stake: Stake, table_mb: float) -> Iterator[Fight]:
        """Inner stones are read as shut in, as a book takes them, and also as free to run."""
        position, body = self.judge.position, stake.group[0]
        if self.source == "most-urgent":
            yield Fight(position, *stake, table_mb=table_mb)
            return
        free = Fight(position, *stake, widest=WIDTH, table_mb=table_mb)
        outer = [c for c in position.chains() if openness(position)[c.stones[0]] >= _FREE]
        if not free.is_sealed and set(outer).isdisjoint(stake.group + stake.rival):
            yield Enclosure(position, *stake, table_mb=table_mb)
        yield free
        if not (stake.rival or self.given) and (friend := friend_of(position, body, outer)):
            yield Connection(position, body.stones[0], friend.stones[0], table_mb=table_mb)

    def _is_settled(self) -> bool:
        """Behind walls, only with a proof."""
        main, chances = next(iter(self.readings), None), self.search.chances()
        if not (main and main.result) or main.is_sealed != main.is_proved:
            return False
        if self.search.visits < _FEWEST_VISITS[main.result.is_exact]:
            return False
        return sum(p for move, p in chances.items() if main.wins_with(move, _READ)) > _SURE


def study_of(
    board: Board,
    budget: Budget,
    marked: Collection[int] = (),
    view: Collection[int] = (),
    context: Context | None = None,
) -> Study:
    """Of the `marked` stones, of a game's most urgent fight, or else of whatever is at stake."""
    with budget.paused():  # for NumPy and the network to load
        judge = Judge(board, context)
        judge.chances.estimate(colour_of(board.to_play))
    position = judge.position
    stones = [p for p in marked if position.colour[p]]
    if stones[1:] or (stones and _is_meant(judge, position.chain(stones[0]), budget)):
        chains = as_group(map(position.chain, stones))
        black, white = (tuple(c for c in chains if c.colour == colour) for colour in (1, 2))
        stake = Stake(black, white) if black else Stake(white)
        return Study(judge, view, "marks", stake).run(budget)
    if not view and _is_game(position):
        for fight in find_fights(judge, budget.part(HALF))[:1]:
            return Study(judge, (), "most-urgent", Stake(fight.group, fight.rival)).run(budget)
    if all(position.is_pass_alive(chain) for chain in position.chains()):
        raise GoevalError("there is nothing to solve: no group is in any danger")
    return Study(judge, view, "inferred").run(budget)


def _is_meant(judge: Judge, chain: Chain, budget: Budget) -> bool:
    """A lone mark may only show the last move, so it must be on the body of a stake near it."""
    if len(chain.stones) == 1 and not judge.position.enemies(chain):
        return False  # with nothing near it to compare, it would be the largest stake
    search = Study(judge, (), "marks", Stake((chain,))).search
    search.deepen(budget.at_most(_FIRST_ROUND / 2))
    return any(stake.group[0] is chain for stake in stakes(judge.position, search.swings()))


def _is_game(position: Position) -> bool:
    """Were all of White's stones played, or are there too many stones for a problem?"""
    board, white = position.board, position.colour.count(2)
    played = sum(colour == "w" and vertex != "PASS" for colour, vertex in board.moves)
    is_played = bool(board.moves) and white + board.captures["b"] <= played
    return is_played or white + position.colour.count(1) > _CROWD
