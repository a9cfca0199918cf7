"""The CPU time of `goeval review`.

    python benchmarks/review.py FILE... [--gnugo PROGRAM] [--katago MODEL]

With --gnugo, `gnugo -l FILE --replay both` is timed on the same games.
"""

import argparse
import json
import resource
import subprocess
import sys
from pathlib import Path

SAMPLE = Path(__file__).parents[1] / "sgf_samples" / "game-19x19.sgf"


def timed(*command: str | Path) -> tuple[bytes, float]:
    """The output, and the CPU time over all cores."""

    def now() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = now()
    return subprocess.run(command, check=True, capture_output=True).stdout, now() - start


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="*", type=Path, default=[SAMPLE])
    parser.add_argument("--gnugo", metavar="PROGRAM")
    parser.add_argument("--katago", metavar="MODEL")
    options = parser.parse_args()
    more = ["--katago", options.katago] if options.katago else []
    moves, ours, theirs = 0, 0.0, 0.0
    for file in options.files:
        output, seconds = timed(
            sys.executable, "-P", "-m", "goeval", "review", file, "--json", *more
        )
        review = json.loads(output)
        moves, ours = moves + review["moves"], ours + seconds
        if options.gnugo:
            theirs += timed(options.gnugo, "-l", file, "--replay", "both")[1]
    print(f"CPU time for 250 moves: {250 * ours / moves:.1f} s")
    if options.gnugo:
        print(f"CPU time: {ours:.1f} s against {theirs:.1f} s, a ratio of {ours / theirs:.3f}")


if __name__ == "__main__":
    main()
