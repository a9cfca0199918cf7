"""Checks an installed goeval, on any system: every file has shipped, and every command runs."""

import subprocess
import sys
import tempfile
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import goeval
from goeval.cli import COMMANDS

root, site = Path(__file__).resolve().parents[1], Path(goeval.__file__).resolve().parents[1]
if site == root:
    sys.exit("this is the checkout, not an installed goeval")

BUILT = (".so", ".pyd", ".pyc")
sources = [p for p in (root / "goeval").rglob("*") if p.is_file() and p.suffix not in BUILT]
if missing := [str(p) for p in sources if not (site / p.relative_to(root)).exists()]:
    sys.exit(f"not installed: {missing}")

GAME, FOUR = (str(root / "sgf_samples" / f"{name}.sgf") for name in ("game-9x9", "straight-four"))
BOOK = str(root / "sgf_samples" / "problems.sgf")
RUNS = [  # the words, and something that must be printed
    (["analyse", FOUR, "--at", "B4", "--depth", "4"], "6.72408"),
    (["analyse", GAME, "--json"], '"strings"'),
    (["score", GAME, GAME, "--jobs", "2"], "Result: "),
    (["review", GAME, "--effort", "0.1", "-o", "review.html"], "wrote review.html"),
    (["solve", FOUR, "--at", "B4", "--proof", "proof.sgf"], "Proved"),
    (["check", BOOK, "--jobs", "2"], "Checked 2 problems"),
    (["solve", BOOK, "-o", "sheet.html"], "vital point"),
    (["problems", str(root / "sgf_samples" / "game-blunder.sgf"), "-o", "set.sgf"], "set.sgf"),
    (["study", GAME, "--player", "GNU Go 3.8", "--effort", "0.1", "--json"], '"themes"'),
    (["verify", "proof.sgf"], "The proof holds"),
    (["batch", GAME, FOUR, "--positions", "all", "--jobs", "2", "-o", "rows.csv"], "2 games"),
    (["gtp"], "= 2.36712 4 24"),
    (["games", "rps"], "1/3"),
]
if untried := {*COMMANDS} - {"serve", *(words[0] for words, _ in RUNS)}:
    sys.exit(f"add a run of {untried} to {__file__}")

with tempfile.TemporaryDirectory() as folder:
    for words, expected in RUNS:
        done = subprocess.run(
            [sys.executable, "-m", "goeval", *words],
            cwd=folder,
            input=b"play b E5\ngoeval-entropy E5\n",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )
        shown = done.stdout.decode(errors="replace")
        if done.returncode or expected not in shown:
            sys.exit(f"goeval {' '.join(words)} did not print {expected!r}:\n{shown}")

SERVE = [sys.executable, "-m", "goeval", "serve", GAME, "--no-browser"]
with subprocess.Popen(SERVE, stdout=subprocess.PIPE, text=True) as server:
    try:
        address = urlsplit(server.stdout.readline().strip())
        for path, expected in ("/", b"drawing/board.js"), ("/game", b"game-9x9.sgf"):
            connection = HTTPConnection(address.netloc, timeout=60)
            connection.request("GET", f"{path}?{address.query}")
            if expected not in connection.getresponse().read():
                sys.exit(f"goeval serve did not answer {path} with {expected}")
    finally:
        server.terminate()
print(f"goeval {goeval.__version__} runs on Python {sys.version.split()[0]}")
