"""Positions from a folder of games, without any game that goeval is scored on."""

import json
import random
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

import goeval
from training.network.examples import Example, label_line

_STRIDE = 9  # moves from one labelled pair of positions to the next
_OPENING = 30  # moves, which vary so little that half as many will do


def unscored_games(root: Path) -> list[tuple[Path, goeval.Record]]:
    """Those under `root/games`, each once. A scored game under another name is left out too."""
    scored = {*root.glob("games/kgs/*.sgf"), *root.glob("scoring/*.sgf")}
    for labels in root.glob("*.jsonl"):
        scored |= {root / json.loads(line)["file"] for line in labels.read_text().splitlines()}
    for suite in root.glob("*.tst"):
        scored |= {root / name for name in re.findall(r"loadsgf\s+(\S+)", suite.read_text())}
    seen = {_opening(record) for _, record in _load(scored)}
    games = []
    for path, record in _load(set(root.glob("games/**/*.sgf")) - scored):
        if _opening(record) not in seen and max(record.size) <= 19:
            seen.add(_opening(record))
            games.append((path, record))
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


def label_record(
    teacher: goeval.KataGo, path: Path, record: goeval.Record, rng: random.Random
) -> list[Example]:
    moves = record.moves
    turns = {len(moves)}
    for turn in range(rng.randrange(_STRIDE), len(moves), _STRIDE):
        if turn > _OPENING or rng.random() < 0.5:
            turns |= {turn, turn + 1}
    boards = {turn: record.board(turn) for turn in turns}
    for turn in turns - {len(moves)}:
        boards[turn].to_play = moves[turn][0]
    return label_line(teacher, boards, zlib.crc32(path.name.encode()))
