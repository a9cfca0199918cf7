"""goeval sends nothing, and leaves nothing in the user's home."""

import os
import subprocess
import sys
from pathlib import Path

GAME = Path(__file__).parents[1] / "sgf_samples" / "game-9x9.sgf"
SCORE = "from goeval.cli import main; main(['score', '--nodes=50', sys.argv[1]])"
WATCH = """
import os, sys

def watch(event, details):
    if event == "import" and details[0] == "onnxruntime":
        print("at import:", os.environ.get("ORT_DISABLE_TELEMETRY"))
    elif event.startswith("socket."):
        print("network:", event)

sys.addaudithook(watch)
"""


def run(code, home, **variables):
    """With next to no variables, since ONNX Runtime keeps quiet if it sees one of CI's."""
    kept = {name: os.environ[name] for name in ("PATH", "SYSTEMROOT") if name in os.environ}
    env = kept | {"HOME": str(home), "USERPROFILE": str(home)} | variables
    return subprocess.run(
        [sys.executable, "-c", code, GAME], env=env, capture_output=True, text=True
    )


def test_a_count_turns_telemetry_off_first_and_leaves_a_new_home_empty(tmp_path):
    done = run(WATCH + SCORE, tmp_path)
    assert "at import: 1\n" in done.stdout and "Result: " in done.stdout
    assert "network:" not in done.stdout and list(tmp_path.iterdir()) == []


def test_the_users_setting_stands_and_a_failed_import_names_its_cause(tmp_path):
    (tmp_path / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    done = run(WATCH + SCORE, tmp_path, PYTHONPATH=str(tmp_path), ORT_DISABLE_TELEMETRY="0")
    assert (done.returncode, done.stdout) == (2, "at import: 0\n")
    assert done.stderr.endswith("cannot load ONNX Runtime: DLL load failed\n")
