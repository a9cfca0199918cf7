"""Positions from a folder of games, without any game that goeval is scored on."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import goeval
from training.network.examples import Line, Size

_OPENING = 30  # moves, which tell one game from another


def unscored_games(root: Path) -> dict[Size, list[Path]]:
    """Those under `root/games`, each once. A scored game under another name is left out too."""
    scored = {*root.glob("games/kgs/*.sgf"), *root.glob("scoring/*.sgf")}
    for labels in root.glob("*.jsonl"):
        scored |= {root / json.loads(line)["file"] for line in labels.read_text().splitlines()}
    for suite in root.glob("*.tst"):
        scored |= {root / name for name in re.findall(r"loadsgf\s+(\S+)", suite.read_text())}
    seen = {_opening(record) for _, record in _load(scored)}
    games: dict[Size, list[Path]] = {}
    for path, record in _load(set(root.glob("games/**/*.sgf")) - scored):
        if _opening(record) not in seen and max(record.size) <= 19:
            seen.add(_opening(record))
            games.setdefault(record.size, []).append(path)
    return games


def _load(paths: Iterable[Path]) -> Iterator[tuple[Path, goeval.Record]]:
    for path in sorted(paths):
        try:
            record = goeval.load(path)
            record.board()
        except goeval.GoevalError:
            continue
        yield path, record


def _opening(record: goeval.Record) -> tuple[object, ...]:
    return record.board(0).to_diagram(), *record.moves[:_OPENING]


def record_line(path: Path) -> Line:
    record = goeval.load(path)
    moves = record.moves
    boards = {turn: record.board(turn) for turn in range(len(moves) + 1)}
    for turn, (colour, _) in enumerate(moves):
        boards[turn].to_play = colour
    return Line(zlib.crc32(path.name.encode()), boards)
