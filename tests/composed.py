"""Games composed around one known blunder, each in a corner of an otherwise quiet board."""

from typing import NamedTuple

import numpy as np
from sgfmill import common, sgf

import goeval
from goeval.estimate.estimator import Estimate


class Composed(NamedTuple):
    corner: str  # the bottom left, as rows of X, O and dots
    moves: str  # in turn; the blunder has a ?
    kind: str
    better: tuple[str, ...]
    stake: int
    first: str = "b"

    @property
    def blunder(self):
        return next(n for n, move in enumerate(self.moves.split(), 1) if "?" in move)

    def sgf(self, moves=None, size=13, **root):
        game = sgf.Sgf_game(size)
        rows = self.corner.split()[::-1]
        stones = [
            {(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == symbol}
            for symbol in "XO"
        ]
        game.root.set_setup_stones(*stones)
        for name, value in root.items():
            game.root.set(name, value)
        colour = self.first
        for move in (moves or self.moves).replace("?", "").split():
            game.extend_main_sequence().set_move(colour, common.move_from_vertex(move, size))
            colour = common.opponent_of(colour)
        return game.serialise()

    def walled(self):
        """With the rest of the board shared out. On an open one, a big point is worth as much."""
        rows = ["." * 13] * 4 + ["O" * 13, "X" * 13] + ["." * 13] * (7 - len(self.corner.split()))
        return self._replace(corner=" ".join([*rows, self.corner]))

    def corrected(self):
        """The game up to the blunder, with the better move instead, and quiet moves after it."""
        return self.sgf(" ".join([*self.moves.split()[: self.blunder - 1], self.better[0], "G12"]))


STRAIGHT_THREE = "XXXXXX OOOOOX OOOOOX O...OX"
STRAIGHT_FOUR = "XXXXXXX OOOOOOX O....OX"
# Three liberties each, so whoever starts wins.
THREE_EACH = "OOOOO....... O...OXXXXX.. OXXXXOOOOX.. OOOOXO...X.. ...OXOXXXX.."
# Black has 1 outside liberty and a square four worth 5; White has 6.
BIG_EYE = "OOOOO........ O.OOOXXXXXXXX OXXXXO......X OX..XOOOOOOOX OX..XOXXXXXXX"
ATARI = "..XXXXX.O .XOOOOO.O ..XXXXX.O ......... ........."  # out in the open

GAMES = {
    "leaves a straight three": Composed(
        STRAIGHT_THREE, "D10? C1 K4 G10", "missed-save", ("C1",), 12, first="w"
    ),
    "lets a straight three live": Composed(
        STRAIGHT_THREE, "K10? C1 K4 D10", "missed-kill", ("C1",), 12
    ),
    "misses the vital point of a bulky five": Composed(
        "XXXXX OOOOX ..OOX ...OX", "A2? B1 K10 D10", "missed-kill", ("B1",), 7
    ),
    "fills its own eye space": Composed(
        STRAIGHT_FOUR, "K10 B1? D1 G10 K7", "missed-save", ("PASS",), 8
    ),
    "ignores a placement": Composed(STRAIGHT_FOUR, "C1 K10? D1 G10 K7", "missed-save", ("D1",), 8),
    "is one move late in a race": Composed(
        THREE_EACH, "K10? B4 G2 C4 H2 D4", "lost-race", ("G2", "H2", "J2"), 12
    ),
    "trusts a big eye too far": Composed(
        BIG_EYE, "K10? B4 G3 C1", "lost-race", ("G3", "H3", "J3", "K3", "L3", "M3"), 17
    ),
    "ignores an atari": Composed(ATARI, "K10? H4 D10 K7", "missed-save", ("H4",), 5, first="w"),
    "lets five stones connect": Composed(ATARI, "K10? H4 D10 K7", "missed-kill", ("H4",), 5),
    "guards a living group": Composed(
        STRAIGHT_FOUR, "K10 C1? D10 K4 G10", "wasted-move", ("PASS",), 0
    ),
    "kills a dead group again": Composed(
        "XXXX OOOX ..OX ..OX", "A1? K10 D10 K4", "wasted-move", ("PASS",), 0
    ),
}


class Blind:
    """An estimator to which every stone lives, so that whatever is found is the reader's."""

    def estimate(self, boards, rules=None, komi=0):
        stones = [board.to_array().astype(np.float32) for board in boards]
        return [
            Estimate(s, np.append(s.ravel() == 0, [0]).astype(np.float32), 0, 10, 0.5)
            for s in stones
        ]


def blind_review(data, **options):
    return goeval.review_game(goeval.load(data), estimator=Blind(), **options)
