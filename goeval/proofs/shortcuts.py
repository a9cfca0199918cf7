"""The checker's own rules for ending a line early and for leaving moves out."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import combinations

from goeval.go.board import Colour, opponent
from goeval.proofs.counting import RaceCounter
from goeval.proofs.grid import Grid, points_of
from goeval.proofs.model import COUNTED, NO_EYE_SPACE, VERSION
from goeval.proofs.rules import Game, Position
from goeval.proofs.search import Search, TooHardError

_SMALLEST_SEKI = 4  # points that no wall touches
_PER_NODE, _PER_PROOF = 5_000, 30_000  # positions to read out


class Shortcuts:
    """Most rules lean on a string whose capture ends the game.

    It may not, if its owner can play again where it has lost another of the stones fought over.
    The reader overlooks that, and so do the rules here when they are `lenient`.
    """

    def __init__(self, game: Game, position: Position, *, lenient: bool = False) -> None:
        self._game, self._position, grid, claim = game, position, game.grid, game.claim
        self._safe = {colour: game.safe(position, colour) for colour in ("b", "w")}
        self._stake = 0 if game.stake & self._safe[claim.attacker] else game.stake
        self._last: dict[Colour, int] = {}  # each side's string whose capture ends the game, or 0
        for colour, points in (claim.defender, game.targets), (claim.attacker, self._stake):
            held = points & position.stones(colour)
            string = grid.flood(held & -held, position.stones(colour))
            apart = (held if lenient else points) & ~string & ~grid.beside(string)
            self._last[colour] = 0 if apart & ~self._safe[opponent(colour)] else string

    def winner(self, rule: str, counter: RaceCounter) -> Colour | None:
        """Who wins by this rule, if it applies. Counting may raise TooHardError."""
        claim = self._game.claim
        target, stake = self._last[claim.defender], self._last[claim.attacker]
        if rule == NO_EYE_SPACE:
            return claim.attacker if not self._stake and self._lacks_eye_space(target) else None
        if not target or (self._stake and not stake):
            return None
        return counter.winner(self._game, self._position, target, stake)

    def merged(self, moves: Sequence[str]) -> list[str]:
        """Those of the moves that are no better than a pass, or than an earlier one."""
        mover, rival, last = self._position.mover, opponent(self._position.mover), self._last
        needless = self._between(last[mover], self._safe[rival])
        points = [self._game.grid.bit.get(move, 0) for move in moves]
        for beyond in self._safe[mover], last[mover]:  # outside liberties, then shared ones
            alike = self._between(last[rival], beyond)
            needless |= alike & ~next((point for point in points if point & alike), 0)
        return [move for move, point in zip(moves, points, strict=True) if point & needless]

    def _between(self, string: int, other: int) -> int:
        """Liberties of both, at which neither gains a new one, so that all are alike.

        O O O O
        X . . O
        X X X O
        """
        grid = self._game.grid
        shared = grid.beside(string) & grid.beside(other) & self._game.empty(self._position)
        return shared & ~grid.beside(grid.everywhere & ~(string | other | shared))

    def _lacks_eye_space(self, target: int) -> bool:
        """Life needs two points, not side by side, that could be real eyes.

        Such a point touches no wall, and its neighbours could all be joined around it.
        """
        game, grid, walls = self._game, self._game.grid, self._safe[self._game.claim.attacker]
        area = grid.flood(game.targets, ~walls)
        if area & game.closed:
            return False
        inner = area & ~grid.beside(walls)
        if game.claim.goal == "survival":
            spaces = grid.parts(inner & ~self._position.stones(game.claim.defender))
            if any(space.bit_count() >= _SMALLEST_SEKI for space in spaces):
                return False
        eyes: list[int] = []
        for point in points_of(inner & ~target):
            sides = grid.beside(point)
            if not sides & ~grid.flood(sides & -sides, area & ~point):
                eyes.append(point)
                if any(not grid.beside(a) & b for a, b in combinations(eyes, 2)):
                    return False
        return True


class Judge:
    """Decides positions for all the trees of one proof, within one node limit."""

    def __init__(self, grid: Grid) -> None:
        self.counter, self._nodes_left = RaceCounter(grid), _PER_PROOF

    def read_out(self, game: Game, start: Position) -> Colour | None:
        """The winner, by trying every move that no rule spares. None if that is too much, or if
        an outright win may rest on the loser's running out of ko threats."""
        game, holder, ran_out = copy(game), game.claim.holder, False
        game.version = VERSION

        def expand(position: Position) -> bool | tuple[bool, Iterator[Position]]:
            nonlocal ran_out
            if end := game.end(position):
                return end[0] == holder
            shortcuts = Shortcuts(game, position)
            for rule in NO_EYE_SPACE, COUNTED:
                if winner := shortcuts.winner(rule, self.counter):
                    return winner == holder
            ran_out |= game.is_outright and game.has_run_out(position)
            merged = shortcuts.merged(moves := game.moves(position))
            following = (game.after(position, move) for move in moves if move not in merged)
            return position.mover == holder, following

        search = Search(expand, nodes := min(_PER_NODE, self._nodes_left))
        try:
            lasts = expand(start)  # what a rule decides at once costs no nodes
            lasts = lasts if isinstance(lasts, bool) else search.lasts(start)
            winner = holder if lasts else opponent(holder)
            return None if ran_out and winner == game.claim.winner else winner
        except TooHardError:
            return None
        finally:
            self._nodes_left -= nodes - search.nodes_left
