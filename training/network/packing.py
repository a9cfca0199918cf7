"""Packs game records into the file that training reads.

    python -m training.network.packing OUT.xz FILE...

It keeps the moves and ranks of those on 19x19. Leave out any game that you will measure on.
"""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

import goeval
from goeval.estimate.inputs import index_of
from training.network.games import Game, write_games


def game_of(name: str, record: goeval.Record) -> Game:
    start = record.board(0)
    black, white = (_letters(np.flatnonzero(start.to_array() == colour)) for colour in (1, -1))
    moves = (
        colour + ("zz" if move == "PASS" else _letters([index_of(start, move)]))
        for colour, move in record.moves
    )
    ranks = f"{_rank(record.ranks['b'])} {_rank(record.ranks['w'])}"
    return Game(name, "19", ranks, black, white, "".join(moves))


def _letters(indices: Iterable[int]) -> str:
    return "".join(chr(ord("a") + line) for index in indices for line in (index % 19, index // 19))


def _rank(text: str | None) -> str:
    if not (found := re.match(r"(\d+) ?([kdp])", (text or "").lower())):
        return "?"
    return str({"k": 1 - int(found[1]), "d": int(found[1]), "p": 9}[found[2]])


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args(arguments)
    records = ((path.stem, goeval.load(path)) for path in args.files)
    write_games((game_of(name, one) for name, one in records if one.size == (19, 19)), args.out)


if __name__ == "__main__":
    main()
