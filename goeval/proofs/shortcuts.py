"""The checker's own rules for ending a line early and for leaving moves out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from goeval.go.board import Colour, opponent
from goeval.proofs.counting import count_winner
from goeval.proofs.eyes import Eyes
from goeval.proofs.grid import Grid, points_of
from goeval.proofs.model import COUNTED, NO_EYE_SPACE, VERSION, Statement
from goeval.proofs.rules import Game, Position
from goeval.proofs.search import NodeLimit, Search, TooHardError

_SMALLEST_SEKI = 4  # points that no wall touches
_PER_NODE, _PER_PROOF = 5_000, 30_000  # positions to read out


class Shortcuts:
    """Most rules lean on a string whose capture ends the game.

    It may not, if its owner can play again where it has lost another of the stones fought over.
    The reader overlooks that, and so do the rules here when they are `lenient`.
    """

    def __init__(self, game: Game, eyes: Eyes, *, lenient: bool = False) -> None:
        self._game, self._eyes, self._lenient = game, eyes, lenient

    def winner(self, position: Position, rule: str) -> Colour | None:
        """Who wins by this rule, if it applies. Counting may raise TooHardError."""
        game = self._game
        target, stake = self._strings(position)
        is_race = self._is_race(position)
        if rule == NO_EYE_SPACE:
            lacks = not is_race and self._lacks_eye_space(position, target)
            return game.claim.attacker if lacks else None
        if not target or (is_race and not stake):
            return None
        return count_winner(game, position, self._eyes, target, stake)

    def merged(self, position: Position, moves: Sequence[str]) -> list[str]:
        """Those of the moves that are no better than a pass, or than an earlier one."""
        own, other = self._strings(position)
        if position.mover != self._game.claim.defender:
            own, other = other, own
        needless = self._outside(position, position.mover, own)
        points = [self._game.grid.bit.get(move, 0) for move in moves]
        for alike in (
            self._outside(position, opponent(position.mover), other),
            self._shared(position, own, other),
        ):
            needless |= alike & ~next((point for point in points if point & alike), 0)
        return [move for move, point in zip(moves, points, strict=True) if point & needless]

    def _is_race(self, position: Position) -> bool:
        game = self._game
        return bool(game.stake) and not game.stake & game.safe(position, game.claim.attacker)

    def _strings(self, position: Position) -> tuple[int, int]:
        """The defender's and the attacker's string whose capture ends the game, or 0."""
        game, claim = self._game, self._game.claim
        stake = game.stake if self._is_race(position) else 0
        return (
            self._last_string(position, claim.defender, game.targets),
            self._last_string(position, claim.attacker, stake),
        )

    def _last_string(self, position: Position, colour: Colour, points: int) -> int:
        grid, held = self._game.grid, points & position.stones(colour)
        string = grid.flood(held & -held, position.stones(colour))
        apart = (held if self._lenient else points) & ~string & ~grid.beside(string)
        return 0 if apart and apart & ~self._game.safe(position, opponent(colour)) else string

    def _outside(self, position: Position, colour: Colour, string: int) -> int:
        """Liberties that are all the same to the attacker, and of no use to the owner.

        O O O O
        X . . O
        X X X O
        """
        grid, walls = self._game.grid, self._game.safe(position, opponent(colour))
        backed = grid.beside(string) & grid.beside(walls) & self._game.empty(position)
        return backed & ~grid.beside(grid.everywhere & ~(string | walls | backed))

    def _shared(self, position: Position, own: int, other: int) -> int:
        """Liberties of both strings, at which neither gains a new one."""
        grid = self._game.grid
        shared = grid.beside(own) & grid.beside(other) & self._game.empty(position)
        return shared & ~grid.beside(grid.everywhere & ~(own | other | shared))

    def _lacks_eye_space(self, position: Position, target: int) -> bool:
        """Life needs two points, not side by side, that could be real eyes.

        Such a point touches no wall, and its neighbours could all be joined around it.
        """
        game, grid = self._game, self._game.grid
        walls = game.safe(position, game.claim.attacker)
        area = grid.flood(game.targets, ~walls)
        if area & game.closed:
            return False
        inner = area & ~grid.beside(walls)
        if game.claim.goal == "survival":
            spaces = grid.parts(inner & ~position.stones(game.claim.defender))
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

    def __init__(self, statement: Statement) -> None:
        self._eyes = Eyes(Grid(*statement.board.size))
        self._limit = NodeLimit(_PER_PROOF)

    def shortcuts(self, game: Game, *, lenient: bool = False) -> Shortcuts:
        return Shortcuts(game, self._eyes, lenient=lenient)

    def read_out(self, game: Game, start: Position) -> Colour | None:
        """The winner, by trying every move that no rule spares. None if that is too much."""
        game = replace(game, version=VERSION)
        shortcuts, holder = self.shortcuts(game), game.claim.holder

        def following(position: Position) -> Iterator[Position]:
            moves = game.moves(position)
            merged = shortcuts.merged(position, moves)
            return (game.after(position, move) for move in moves if move not in merged)

        def decide(position: Position) -> Colour | None:
            if end := game.end(position):
                return end[0]
            return shortcuts.winner(position, NO_EYE_SPACE) or shortcuts.winner(position, COUNTED)

        def expand(position: Position) -> bool | tuple[bool, Iterator[Position]]:
            winner = decide(position)
            return winner == holder if winner else (position.mover == holder, following(position))

        try:
            if winner := decide(start):  # which costs no nodes
                return winner
            search = Search(expand, NodeLimit(_PER_NODE, self._limit))
            return holder if search.lasts(start) else opponent(holder)
        except TooHardError:
            return None
