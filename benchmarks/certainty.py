"""How many of the reader's answers on regression files are proved, and whether those are right."""

import argparse
from contextlib import chdir
from pathlib import Path
from unittest.mock import patch

from suites import read_cases

from goeval.go.reading.read import read
from goeval.gtp import Engine


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.tst")
    parser.add_argument("--nodes", type=int, help="in place of one second a question")
    options = parser.parse_args()

    # GNU Go's reply format has no room for certainty, so listen in on the results behind it.
    results = []

    def listen(*arguments):
        results.append(read(*arguments))
        return results[-1]

    engine = Engine(nodes=options.nodes)
    for path in options.files:
        cases, right, moves, proved, wrong = list(read_cases(path)), 0, 0, 0, []
        with (
            chdir(path.parent),
            patch("goeval.gtp.reading.read", listen),
            patch("goeval.go.status.read", listen),
        ):
            for case in cases:
                results.clear()
                engine.execute(case.load)
                reply = engine.execute(case.question)
                right += case.fits_verdict(reply)
                moves += case.fits(reply)
                if results and all(result.certainty != "estimated" for result in results):
                    proved += 1
                    wrong += [] if case.fits_verdict(reply) else [case.number]
        print(
            f"{path.name}: {len(cases)} cases, verdict {right}, with move {moves}, "
            f"proved {proved} ({proved / len(cases):.0%}), proved against the label: {wrong}",
            flush=True,
        )


if __name__ == "__main__":
    main()
