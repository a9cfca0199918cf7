"""The games in a folder, without any game that goeval is scored on."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import goeval

_OPENING = 30  # moves, which tell one game from another


def unscored_games(root: Path) -> Iterator[tuple[Path, goeval.Record]]:
    """Those under `root/games`, each once. A scored game under another name is left out too."""
    scored = {*root.glob("games/kgs/*.sgf"), *root.glob("scoring/*.sgf")}
    for labels in root.glob("*.jsonl"):
        scored |= {root / json.loads(line)["file"] for line in labels.read_text().splitlines()}
    for suite in root.glob("*.tst"):
        scored |= {root / name for name in re.findall(r"loadsgf\s+(\S+)", suite.read_text())}
    seen = {_opening(record) for _, record in _load(scored)}
    for path, record in _load(set(root.glob("games/**/*.sgf")) - scored):
        if _opening(record) not in seen and max(record.size) <= 19:
            seen.add(_opening(record))
            yield path, record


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
