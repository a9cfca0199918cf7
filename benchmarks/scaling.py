"""`goeval batch` on ten times the games and on two jobs, and `feature_planes` on two threads.

It needs Linux, and two idle cores.
"""

import resource
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

from corpus import GENERATED, records

import goeval

GAMES = 1000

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
    games = ([path.read_bytes() for path in sorted(GENERATED.glob("*.sgf"))] * GAMES)[:GAMES]
    with tempfile.TemporaryDirectory() as scratch:
        small, large, output = (
            Path(scratch, name) for name in ("small.sgf", "large.sgf", "rows.csv")
        )
        small.write_bytes(b"\n".join(games))
        large.write_bytes(b"\n".join(games * 10))
        (_, time_1, memory_1), (wall, time_10, memory_10) = (
            batch(small, output),
            batch(large, output),
        )
        print(f"ten times the games: {time_10 / time_1:.1f} times the time", end=", ")
        print(f"{memory_10 / memory_1:.2f} times the memory")
        print(f"two jobs are {wall / batch(large, output, jobs=2)[0]:.2f} times as fast as one")
    boards = [game.board(move) for game in records(GENERATED) for move in range(len(game.moves))]
    one, two = (
        min(timeit.repeat(lambda n=n: goeval.feature_planes(boards, threads=n), number=1))
        for n in (1, 2)
    )
    print(f"feature planes on two threads are {one / two:.2f} times as fast as on one")


if __name__ == "__main__":
    main()
