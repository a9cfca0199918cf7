"""`goeval batch` against sgfmill, on two jobs, and on ten times the games. Needs Linux."""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from loading import SAMPLES, cpu_seconds, games_in, sgfmill_replay

# The kernel's own count of a child's peak memory starts from its parent's.
RUN_AND_SHOW_PEAK = """
import atexit, re
from goeval.cli import main
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]))
main()
"""


def batch(corpus, output, jobs=1, repeats=2):
    """The least wall seconds, CPU seconds and peak memory of the whole command."""
    runs = []
    for _ in range(repeats):
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        arguments = ["batch", corpus, "-o", output, "--jobs", str(jobs), "--quiet"]
        run = subprocess.run(
            [sys.executable, "-c", RUN_AND_SHOW_PEAK, *arguments], capture_output=True, check=True
        )
        wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        runs.append((wall, sum(after[:2]) - sum(before[:2]), int(run.stdout)))
    return [min(figures) for figures in zip(*runs, strict=True)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=SAMPLES)
    parser.add_argument("--games", type=int, default=1000, help="in the smaller corpus")
    options = parser.parse_args()
    games = (games_in(options.folder) * options.games)[: options.games]
    with tempfile.TemporaryDirectory() as scratch:
        files, small, large, output = (
            Path(scratch, name) for name in ("files", "small.sgf", "large.sgf", "rows.csv")
        )
        files.mkdir()
        for number, data in enumerate(games):
            (files / f"{number}.sgf").write_bytes(data)
        theirs = cpu_seconds(lambda: [sgfmill_replay(f.read_bytes()) for f in files.iterdir()], 2)
        ours = batch(files, output)[1]
        print(f"{len(games):,} files: one job takes {ours / theirs:.2f} of sgfmill's time")

        small.write_bytes(b"\n".join(games))
        large.write_bytes(b"\n".join(games * 10))
        (_, time_1, memory_1), (wall, time_10, memory_10) = (
            batch(small, output),
            batch(large, output),
        )
        print(f"ten times the games: {time_10 / time_1:.1f} times the time", end=", ")
        print(f"{memory_10 / memory_1:.2f} times the memory")
        print(f"two jobs are {wall / batch(large, output, jobs=2)[0]:.2f} times as fast as one")


if __name__ == "__main__":
    main()
