"""How many answers on regression files are proved, and how well confidence fits the rest."""

import argparse
import math
from contextlib import chdir
from itertools import pairwise
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from suites import read_cases

from goeval.gtp import Engine
from goeval.reading.confidence import confidence
from goeval.reading.read import read
from goeval.status.judge import Judge

BINS = (0.5, 0.7, 0.85, 0.95, 1)


def answers(engine, path):
    """Each case, its reply, and the results behind that, since GNU Go's format has no room."""
    results = []

    def heard(read):
        def listen(*arguments):
            results.append(read(*arguments))
            return results[-1]

        return listen

    with (
        chdir(path.parent),
        patch("goeval.gtp.reading.read", heard(read)),
        patch.object(Judge, "read", heard(Judge.read)),
    ):
        for case in list(read_cases(Path(path.name))):
            results.clear()
            engine.execute(case.load)
            yield case, engine.execute(case.question), results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.tst")
    parser.add_argument("--nodes", type=int, help="in place of one second a question")
    options = parser.parse_args()

    engine, estimates = Engine(nodes=options.nodes), []
    for path in options.files:
        cases, right, moves, proved, wrong = 0, 0, 0, 0, []
        for case, reply, results in answers(engine, path):
            is_right = case.fits_verdict(reply)
            cases, right, moves = cases + 1, right + is_right, moves + case.fits(reply)
            if results and all(result.certainty != "estimated" for result in results):
                proved += 1
                wrong += [] if is_right else [case.number]
            elif results:
                estimates.append((math.prod(map(confidence, results)), is_right))
        print(
            f"{path.name}: {cases} cases, verdict {right}, with move {moves}, "
            f"proved {proved} ({proved / cases:.0%}), proved against the label: {wrong}",
            flush=True,
        )
    for low, high in pairwise(BINS):
        if rows := [row for row in estimates if low <= max(row[0], 0.5) < high]:
            said, right = map(mean, zip(*rows, strict=True))
            print(
                f"confidence {low} to {high}: {len(rows)} estimates, {said:.0%}, right {right:.0%}"
            )


if __name__ == "__main__":
    main()
