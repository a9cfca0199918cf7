"""How often `goeval solve`, given no hints, finds a problem's first move.

    python benchmarks/problems.py --count 100           composed life and death
    python benchmarks/problems.py --count 50 --races    composed races
    python benchmarks/problems.py FOLDER BOOK.sgf       answers from answers.json, or as in `check`
    python benchmarks/problems.py enclosed.tst          the answers are the listed moves
    python benchmarks/problems.py life.tst --cut-out    each target alone on an empty board

The solver sees the stones and whose turn it is: no marks, no target and no moves.
"""

import argparse
import json
import re
import statistics
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from composing import Problem, compose
from suites import Case, read_cases

import goeval
from goeval._core.board import indices_of, point_of
from goeval.go.board import Colour, String, opponent
from goeval.teaching.authors import authors_nodes, authors_tree


def cut_out(board: goeval.Board, targets: list[str]) -> None:
    """Keeps the strings within three steps of the targets, and small ones just behind those."""

    def distance(string: String, others: list[String]) -> int:
        ours, theirs = (
            [indices_of(board, point_of(board, stone)) for s in side for stone in s.stones]
            for side in ([string], others)
        )
        return min(abs(a - c) + abs(b - d) for a, b in ours for c, d in theirs)

    named, strings = [board.string(target) for target in targets], board.strings()
    kept = [string for string in strings if distance(string, named) <= 3]
    for _ in range(2):
        small = [s for s in strings if s not in kept and len(s.stones) < 5]
        kept += [s for s in small if distance(s, kept) <= 2 and distance(s, named) <= 5]
    board.setup(empty=[stone for s in strings if s not in kept for stone in s.stones])


def _turns(case: Case, owner: Colour) -> Iterator[tuple[Colour, str]]:
    """Who moves, with the pattern of the right moves, wherever a move changes the result."""
    command, words = case.question.split()[0], case.pattern.split()
    if command == "dragon_status":
        if words[0] == "critical" and len(words) == 3:
            yield from zip((opponent(owner), owner), words[1:], strict=True)
    elif "PASS" not in case.pattern and case.pattern[0] not in "!0":
        yield opponent(owner) if command.endswith(("attack", "disconnect")) else owner, case.pattern


def of_suite(path: Path, only: str, *, alone: bool) -> Iterator[Problem]:
    for case in read_cases(path):
        _, name, *before = case.load.split()
        if not re.search(only, name):
            continue
        record, targets = goeval.load(path.parent / name), case.question.split()[1:]
        board = record.board(min(int(before[0]) - 1, len(record.moves)) if before else None)
        if alone:
            cut_out(board, targets)
        for colour, pattern in _turns(case, board.string(targets[0]).colour):
            if answers := set(re.findall(r"[A-Z]\d\d?", pattern)):
                board.to_play = colour
                yield Problem(f"{path.name} {case.number}", board.copy(), answers)


def of_book(path: Path) -> Iterator[Problem]:
    if (listed := path / "answers.json").exists():
        for name, moves in sorted(json.loads(listed.read_text()).items()):
            yield Problem(name, goeval.load(path / name).board(0), set(moves))
        return
    for file in sorted(path.rglob("*.sgf")) if path.is_dir() else [path]:
        for record in goeval.load_all(file):
            board = record.board(0)
            tree = authors_tree(authors_nodes(record)[-1], board)
            if answers := {one.move for one in tree.children if one.right and one.move}:
                yield Problem(record._name, board, answers)


def parser_of(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH")
    parser.add_argument("--count", type=int, default=50, help="how many problems to compose")
    parser.add_argument("--races", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", metavar="REGEX", help="of a suite's file names")
    parser.add_argument("--cut-out", action="store_true")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="of each book's problems")
    parser.add_argument("--nodes", type=int)
    return parser


def problems_of(options: argparse.Namespace) -> Iterator[Problem]:
    if not options.paths:
        yield from compose(options.count, options.seed, races=options.races)
    for path in options.paths:
        if path.suffix == ".tst":
            yield from of_suite(path, options.only, alone=options.cut_out)
        else:
            yield from islice(of_book(path), 0, None, options.every)


def main() -> None:
    parser = parser_of(__doc__)
    parser.add_argument("--time", type=float)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--show", action="store_true", help="draw the problems that were missed")
    options = parser.parse_args()
    limits = {name: getattr(options, name) for name in ("time", "nodes", "threads")}
    right, seconds, waited = 0, [], 0.0
    try:
        for name, board, answers in problems_of(options):
            start, clock = time.process_time(), time.perf_counter()
            move = goeval.solve(board, **limits).move
            waited += time.perf_counter() - clock
            seconds.append(time.process_time() - start)
            right += move in answers
            if options.show and move not in answers:
                print(f"{name}: {board.to_play} {move}, not {' '.join(sorted(answers))}\n{board}")
    except (OSError, goeval.GoevalError) as error:
        parser.exit(2, f"{error}\n")
    if not seconds:
        parser.exit(2, "there are no problems with answers there\n")
    print(
        f"the first move in {right} of {len(seconds)} ({right / len(seconds):.1%}); "
        f"CPU time: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s; "
        f"{waited:.1f} s by the clock"
    )


if __name__ == "__main__":
    main()
