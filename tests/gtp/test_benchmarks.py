"""The scripts that measure engines must count rightly."""

import shlex
import subprocess
import sys
from pathlib import Path

from gtp_client import PATIENCE, gnugo, goeval

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"

# White's stone at E5 is in atari, and is taken at E4.
CASES = """
loadsgf atari.sgf
1 attack E5
#? [1 (E4|A1)]
2 attack E5  # the verdict fits, the move does not
#? [1 A1]
3 attack E5
#? [0]
4 attack E5
#? [!0]
5 countlib E5
#? [1]
trymove w E4
6 attack E5
#? [0]
popgo
loadsgf missing.sgf
7 attack E5
#? [1 E4]
"""


def run(script, *arguments):
    command = [sys.executable, BENCHMARKS / script, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE).stdout


def test_a_suite_is_scored_by_verdict_and_by_move(tmp_path):
    (tmp_path / "atari.sgf").write_text("(;SZ[9]AB[de][ed][fe]AW[ee])")
    (tmp_path / "cases.tst").write_text(CASES)
    report = run("suites.py", tmp_path / "cases.tst", "--engine", shlex.join(gnugo()))
    assert "5 cases" in report
    assert "verdict 3 (60.0%), with move 2 (40.0%)" in report


def test_goeval_beats_a_random_player_with_either_colour():
    report = run("match.py", "--games=2", "--size=7", "--engine", shlex.join(goeval("--nodes=300")))
    assert "goeval won 2 of 2 against random" in report
    assert "interval of 34% to 100%" in report  # Wilson's lower bound is 2 / (2 + 1.96²)
