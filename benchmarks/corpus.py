"""The games that the benchmarks run on: a folder of SGF files, or GNU Go playing itself."""

import argparse
from collections.abc import Iterator
from pathlib import Path

import goeval

GENERATED = Path(__file__).parent / "games"


def parse_folder(description: str | None) -> Path:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", nargs="?", type=Path, default=GENERATED, help="of SGF files")
    folder: Path = parser.parse_args().folder
    if not any(folder.rglob("*.sgf")):
        parser.error(f"there are no SGF files in {folder}")
    return folder


def records(folder: Path) -> Iterator[goeval.Record]:
    """The first game of each file that can be played to its end."""
    for path in sorted(folder.rglob("*.sgf")):
        try:
            record = goeval.load(path)
            record.board()
        except goeval.GoevalError:
            continue
        yield record
