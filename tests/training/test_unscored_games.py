"""No game that goeval is scored on may be learned from."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))

from training.patterns.records import unscored_games


def test_scored_games_are_skipped_under_any_name(tmp_path):
    (tmp_path / "games").mkdir()
    for name, move in {"suite": "aa", "copy": "aa", "labelled": "bb", "free": "cc"}.items():
        (tmp_path / "games" / f"{name}.sgf").write_text(f"(;SZ[9];B[{move}])")
    (tmp_path / "life.tst").write_text("loadsgf games/suite.sgf 1\n")
    (tmp_path / "games.jsonl").write_text('{"file": "games/labelled.sgf"}\n')
    assert [path.name for path, _ in unscored_games(tmp_path)] == ["free.sgf"]
