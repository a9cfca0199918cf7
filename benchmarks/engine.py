"""Measures the engine's search, beside KataGo.

    python benchmarks/engine.py speed   LABELS --katago MODEL
    python benchmarks/engine.py threads LABELS
    python benchmarks/engine.py moves   LABELS [--katago MODEL] [--time 0.5] [--every N]

LABELS has a game a line: its `file`, from the same folder, and its `mistakes`, each a `move` number
and three `better` moves. `speed` is in CPU time, and `threads` needs two idle cores.
"""

import argparse
import cProfile
import json
import pstats
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from whole_board import ONE_THREAD, cpu_seconds

import goeval
from goeval.estimate.inputs import vertex_at


class Mistake(NamedTuple):
    board: goeval.Board
    better: list[str]


def mistakes(options: argparse.Namespace) -> list[Mistake]:
    found = []
    for row in map(json.loads, options.labels.read_text().splitlines()):
        record = goeval.load(options.labels.parent / row["file"])
        for mistake in row["mistakes"]:
            board = record.board(mistake["move"] - 1)
            board.to_play = record.moves[mistake["move"] - 1][0]
            found.append(Mistake(board, mistake["better"]))
    return found[:: options.every]


def seconds_each(work: Callable[[goeval.Board], object], boards: list[goeval.Board]) -> float:
    work(goeval.Board(19))
    start = cpu_seconds()
    for board in boards:
        work(board)
    return (cpu_seconds() - start) / len(boards)


def speed(options: argparse.Namespace) -> None:
    boards = [board for board, _ in mistakes(options)][:500]
    ours = seconds_each(lambda board: goeval.evaluate(board, nodes=1), boards)
    with goeval.KataGo(options.katago, settings=ONE_THREAD) as katago:
        theirs = seconds_each(lambda board: katago.estimate([board]), boards)
    print(f"one evaluation: {1e3 * ours:.2f} ms; KataGo {1e3 * theirs:.2f} ms: {ours / theirs:.2f}")

    profile = cProfile.Profile()  # which slows the engine's Python, and not the network
    for board in boards[::50]:
        profile.runcall(goeval.evaluate, board, nodes=300)
    times = {
        (Path(file).name, name): total
        for (file, _, name), (*_, total, _) in pstats.Stats(profile).stats.items()
    }
    own = 1 - times["network.py", "sample"] / times["search.py", "run"]
    print(f"the engine's own work: at most {own:.1%} of a search")


def threads(options: argparse.Namespace) -> None:
    boards = [board for board, _ in mistakes(options)][::100][:10]
    goeval.evaluate(boards[0], nodes=1)
    one, two = (
        mean(goeval.evaluate(board, time=options.time, threads=count).visits for board in boards)
        for count in (1, 2)
    )
    print(f"visits in {options.time:g} s: {one:.0f}, and on two threads {two:.0f}: {two / one:.2f}")


def moves(options: argparse.Namespace) -> None:
    """As the labels were made: by area, at a komi that makes each position even."""
    cases = mistakes(options)
    komis = [round(goeval.evaluate(board, nodes=1).lead) + 0.5 for board, _ in cases]

    def report(name: str, choose: Callable[[goeval.Board, float], str]) -> None:
        start = time.monotonic()
        right = [choose(b, komi) in better for (b, better), komi in zip(cases, komis, strict=True)]
        each = (time.monotonic() - start) / len(cases)
        print(f"{name}: {mean(right):.1%} of {len(cases)}, in {each:.3f} s each", flush=True)

    report("one evaluation", lambda b, komi: goeval.evaluate(b, komi=komi, nodes=1).moves[0].move)
    report("search", lambda b, komi: goeval.evaluate(b, komi=komi, time=options.time).moves[0].move)
    if options.katago:
        with goeval.KataGo(options.katago, settings=ONE_THREAD) as katago:

            def first_choice(board: goeval.Board, komi: float) -> str:
                return vertex_at(board, int(katago.estimate([board], komi=komi)[0].policy.argmax()))

            report("one evaluation by KataGo", first_choice)


def main() -> None:
    measures = {measure.__name__: measure for measure in (speed, threads, moves)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--katago", metavar="MODEL")
    parser.add_argument("--time", type=float, default=0.5)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take a sample")
    options = parser.parse_args()
    try:
        measures[options.measure](options)
    except (OSError, goeval.GoevalError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
