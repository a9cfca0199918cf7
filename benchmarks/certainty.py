"""How many answers on regression files are proved, and how well confidence fits the rest."""

import argparse
import math
from contextlib import chdir
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import mean
from types import SimpleNamespace
from unittest.mock import patch

from suites import read_cases

from goeval.go.budget import Budget
from goeval.gtp import Engine
from goeval.reading.confidence import confidence
from goeval.reading.fight import Goal
from goeval.reading.read import Detail
from goeval.reading.result import Grade
from goeval.status.judge import Judge

BINS = (0.5, 0.7, 0.85, 0.95, 1)


def answers(limits, path, cases):
    """Each case, its reply, and the results behind that, since GNU Go's format has no room."""
    engine, results = Engine(), []

    def listen(judge, fight, mover, _budget, _detail=None):
        """As `solve` reads, with the whole limit for each side of a status."""
        results.append(judge.read(fight, mover, limits.anew(), Detail.LINE))
        return results[-1]

    def listener(fight):
        return SimpleNamespace(verdict=partial(listen, Judge.of(fight)))

    with (
        chdir(path.parent),
        patch(
            "goeval.gtp.reading.read", lambda fight, *rest: listen(Judge.of(fight), fight, *rest)
        ),
        patch("goeval.gtp.reading.Judge", SimpleNamespace(of=listener)),
    ):
        for case in cases:
            results.clear()
            engine.execute(case.load)
            yield case, engine.execute(case.question), results


def is_life(result):
    lives = Grade.FAILS if result.question.is_attack else Grade.WORKS
    return result.fight.goal is Goal.LIFE and result.grade is lives


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.tst")
    parser.add_argument("--time", type=float, help="in place of one second a question")
    parser.add_argument("--nodes", type=int)
    parser.add_argument("--only", type=int, nargs="+", metavar="N", help="the cases' numbers")
    options = parser.parse_args()

    limits, estimates = Budget(options.time, options.nodes), []
    for path in options.files:
        with chdir(path.parent):
            cases = [*read_cases(Path(path.name))]
        cases = [case for case in cases if not options.only or case.number in options.only]
        right, moves, wrong, unproved, lives = 0, 0, [], [], []
        for case, reply, results in answers(limits, path, cases):
            is_right = case.fits_verdict(reply)
            right, moves = right + is_right, moves + case.fits(reply)
            lives += [r.certainty for r in results if is_life(r) and r.certainty != "estimated"]
            if results and all(result.certainty != "estimated" for result in results):
                wrong += [] if is_right else [case.number]
            else:
                unproved.append(case.number)
                estimates.append((math.prod(map(confidence, results)), is_right))
        print(
            f"{path.name}: {len(cases)} cases, verdict {right}, with move {moves}, "
            f"proved {len(cases) - len(unproved)} ({1 - len(unproved) / len(cases):.0%}), "
            f"lives with no walls {lives.count('proved')} of {len(lives)}, "
            f"proved against the label: {wrong}\n  not proved:",
            *unproved,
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
