"""Scores GTP engines on regression files (.tst) in GNU Go's format.

    python benchmarks/suites.py races.tst --engine "goeval gtp" --engine "gnugo --mode gtp"

A case is a `loadsgf`, a numbered reading command, and `#? [PATTERN]` for its reply. The verdict is
right when the result codes fit the pattern; "with move" needs the whole reply to fit. Files list
only some of the moves that work, so the second figure is a lower bound. Engines start in the
file's folder. Times are also given as ratios to the last engine's.
"""

import argparse
import os
import re
import shlex
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from timers import newest_child

from goeval import GoevalError
from goeval.gtp.backend import Backend, BackendError

# How many words at the start of each command's reply are the verdict.
VERDICT_WORDS = {
    "attack": 1,
    "defend": 1,
    "connect": 1,
    "disconnect": 1,
    "owl_attack": 1,
    "owl_defend": 1,
    "dragon_status": 1,
    "analyze_semeai": 2,
}
OTHER_SETUP = ("play", "black", "white", "boardsize", "clear_board")


@dataclass(frozen=True)
class Case:
    number: int
    load: str
    question: str
    pattern: str  # a leading ! means anything else

    def fits(self, reply: str) -> bool:
        found = re.fullmatch(self.pattern.lstrip("!"), reply, re.IGNORECASE)
        return (found is None) == self.pattern.startswith("!")

    def fits_verdict(self, reply: str) -> bool:
        """Whether the reply would fit with other moves in it, or with none."""
        if self.pattern.startswith("!") or reply.startswith("?"):
            return self.fits(reply)
        verdict = reply.split()[: VERDICT_WORDS[self.question.split()[0]]]
        moves = {"A1", *re.findall(r"PASS|[A-Z]\d\d?", self.pattern)}
        return self.fits(reply) or any(
            self.fits(" ".join([*verdict, *others]))
            for count in range(3)
            for others in product(moves, repeat=count)
        )


@dataclass(frozen=True)
class Answer:
    case: Case
    reply: str
    seconds: float


def read_cases(path: Path) -> Iterator[Case]:
    """The reading questions about a position just as it was loaded."""
    load, tried, asked = "", 0, None
    for line in path.read_text(encoding="latin-1").splitlines():
        command, _, comment = (part.strip() for part in line.partition("#"))
        first, *rest = command.split() or [""]
        if not command and (expected := re.match(r"\?\s*\[(.*)\]", comment)):
            if asked and load and not tried:
                yield Case(asked[0], load, asked[1], expected[1])
            asked = None
        elif first.isdecimal():
            asked = (int(first), " ".join(rest)) if rest and rest[0] in VERDICT_WORDS else None
        elif first == "loadsgf":
            load, tried = command, 0
        elif first in ("trymove", "tryko", "popgo"):
            tried += -1 if first == "popgo" else 1
        elif first in OTHER_SETUP:
            load = ""


def answers(command: str, cases: list[Case], folder: Path, *, cpu: bool) -> Iterator[Answer]:
    """Loads the position afresh for each case, and restarts an engine that dies."""
    words = shlex.split(command)
    if words and os.sep in words[0]:
        words[0] = os.path.abspath(words[0])
    waiting = cases[::-1]
    while waiting:
        with closing(Backend(words, folder=str(folder))) as engine:
            engine.ask("name")
            has_died, clock = False, newest_child() if cpu else time.perf_counter
            while waiting and not has_died:
                case = waiting.pop()
                start = clock()
                try:
                    engine.ask(case.load)
                    start = clock()
                    reply = engine.ask(case.question)
                except GoevalError as error:
                    reply, has_died = f"? {error}", isinstance(error, BackendError)
                yield Answer(case, " ".join(reply.split()), 0 if has_died else clock() - start)


def report(path: Path, cases: list[Case], options: argparse.Namespace) -> None:
    print(f"{path.name}: {len(cases)} cases")
    medians = []
    for command in options.engine:
        given = list(answers(command, cases, path.parent, cpu=options.cpu))
        verdicts = [answer.case.fits_verdict(answer.reply) for answer in given]
        wholes = [answer.case.fits(answer.reply) for answer in given]
        times = [answer.seconds for answer in given]
        medians.append(statistics.median(times))
        print(
            f"  {command}: verdict {sum(verdicts)} ({statistics.mean(verdicts):.1%}), "
            f"with move {sum(wholes)} ({statistics.mean(wholes):.1%}), {sum(times):.2f} s, "
            f"median {medians[-1] * 1e3:.2f} ms, longest {max(times):.2f} s",
            flush=True,
        )
        for answer, is_right in zip(given, wholes if options.moves else verdicts, strict=True):
            if (options.show or options.moves) and not is_right:
                case = answer.case
                print(
                    f"    {case.number}: {case.load}; {case.question}: "
                    f"{answer.reply}, expected {case.pattern}"
                )
    for command, median in zip(options.engine[:-1], medians, strict=False):
        print(f"  {command}: median time {median / medians[-1]:.3f} of the last engine's")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.tst")
    parser.add_argument("--engine", action="append", help="may be repeated; goeval by default")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth case")
    parser.add_argument("--show", action="store_true", help="list the wrong verdicts")
    parser.add_argument("--moves", action="store_true", help="list the wrong moves too")
    parser.add_argument("--cpu", action="store_true", help="time by the engine's CPU; Linux only")
    options = parser.parse_args()
    options.engine = options.engine or [shlex.join([sys.executable, "-m", "goeval", "gtp"])]
    if options.every < 1:
        parser.error("--every must be 1 or more")
    for path in options.files:
        try:
            cases = list(read_cases(path))[:: options.every]
            if not cases:
                raise GoevalError("it holds no reading cases")
            report(path, cases, options)
        except (OSError, GoevalError, re.error) as error:
            parser.exit(2, f"{path}: {error}\n")


if __name__ == "__main__":
    main()
