"""Games in a compact file, one a line: name, size, ranks, set-up stones and moves, between tabs.

A point is two letters as in SGF, a move has its colour in front, and `zz` is a pass.
"""

import lzma
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from goeval import Board

_TOPS = -12, -5, 1  # the strongest rank of each band but the last
BANDS = len(_TOPS) + 1


class Game(NamedTuple):
    name: str
    size: str
    ranks: str  # Black's and White's, with 1 kyu as 0 and 1 dan as 1; ? if unknown
    black: str
    white: str
    moves: str

    @property
    def length(self) -> int:
        return len(self.moves) // 3

    def band(self, colour: str) -> int:
        """Of that player's rank, from 0 for the weakest, or -1 if it is unknown."""
        rank = self.ranks.split()[colour == "w"]
        return -1 if rank == "?" else sum(int(rank) > top for top in _TOPS)

    def move(self, turn: int) -> tuple[str, str | tuple[int, int]]:
        return self.moves[3 * turn], _point(self.moves[3 * turn + 1 : 3 * turn + 3])

    def board(self, turn: int) -> Board:
        """After so many moves, with the real mover to play."""
        board = Board(int(self.size))
        board.setup(black=_points(self.black), white=_points(self.white))
        for earlier in range(turn):
            board.play(*self.move(earlier))
        if turn < self.length:
            board.to_play = self.move(turn)[0]
        return board


def _point(letters: str) -> str | tuple[int, int]:
    return "PASS" if letters == "zz" else (ord(letters[1]) - ord("a"), ord(letters[0]) - ord("a"))


def _points(letters: str) -> list[str | tuple[int, int]]:
    return [_point(letters[start : start + 2]) for start in range(0, len(letters), 2)]


def read_games(path: Path) -> list[Game]:
    """Those on 19x19."""
    lines = lzma.decompress(path.read_bytes()).decode().splitlines()
    return [game for line in lines if (game := Game(*line.split("\t"))).size == "19"]


def write_games(games: Iterable[Game], path: Path) -> None:
    path.write_bytes(lzma.compress("".join("\t".join(game) + "\n" for game in games).encode()))
