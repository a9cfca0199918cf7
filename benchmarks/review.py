"""The time of `goeval review` against `gnugo -l FILE --replay both`, as whole commands."""

import argparse
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "sgf_samples" / "game-19x19.sgf"


def seconds(*command: str | Path) -> tuple[float, float]:
    """CPU time over all cores, and the time on the clock."""

    def now() -> tuple[float, float]:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime, time.perf_counter()

    cpu, clock = now()
    subprocess.run(command, check=True, capture_output=True)
    return now()[0] - cpu, now()[1] - clock


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=SAMPLE)
    parser.add_argument("--gnugo", default="gnugo", help="the program's path")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder) / "review.html"
        ours = seconds(sys.executable, "-P", "-m", "goeval", "review", options.file, "-o", page)
    theirs = seconds(options.gnugo, "-l", options.file, "--replay", "both")
    for name, own, peer in zip(("CPU", "clock"), ours, theirs, strict=True):
        print(f"{name} time: {own:.1f} s against {peer:.1f} s, a ratio of {own / peer:.3f}")


if __name__ == "__main__":
    main()
