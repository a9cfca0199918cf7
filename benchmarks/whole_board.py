"""Measures survival, dead stones, results and speed, beside KataGo and GNU Go.

    python benchmarks/whole_board.py survival ROOT --katago MODEL
    python benchmarks/whole_board.py dead     ROOT [--katago MODEL] [--gnugo PATH]
    python benchmarks/whole_board.py speed    ROOT --katago MODEL

ROOT/games.jsonl has a game a line: its `file`, and `survival`, each stone's ownership by move
number. ROOT/scoring/answers.json has each finished position's `dead` stones, and those that may be
`either`. Times are CPU times.
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

import psutil

import goeval
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.estimate.inputs import index_of
from goeval.estimate.network import Network
from goeval.go.budget import Budget
from goeval.gtp.backend import Backend
from goeval.status.groups import assess

Chances = dict[str, float]
ONE_THREAD = dict.fromkeys(["numAnalysisThreads", "numEigenThreadsPerModel", "nnMaxBatchSize"], 1)


def cpu_seconds() -> float:
    """Of this process and those that it has running."""
    peers = psutil.Process().children(recursive=True)
    return time.process_time() + sum(sum(peer.cpu_times()[:2]) for peer in peers)


def labelled(root: Path) -> Iterator[tuple[goeval.Board, Chances]]:
    for row in map(json.loads, (root / "games.jsonl").read_text().splitlines()):
        record = goeval.load(root / row["file"])
        for move, owners in row["survival"].items():
            yield record.board(int(move)), {stone: (o + 1) / 2 for stone, o in owners.items()}


def one_look(estimator: Estimator, board: goeval.Board) -> Chances:
    (found,) = estimator.estimate([board], komi=7.5)
    chances = ((found.ownership * board.to_array() + 1) / 2).ravel()
    stones = (stone for string in board.strings() for stone in string.stones)
    return {stone: float(chances[index_of(board, stone)]) for stone in stones}


def survival(options: argparse.Namespace) -> None:
    with goeval.KataGo(options.katago, settings=ONE_THREAD) as katago:
        judges: dict[str, Callable[[goeval.Board], Chances]] = {
            "goeval": lambda board: assess(board, Context(), Budget(nodes=options.nodes)).survival,
            "one look of the network": lambda board: one_look(Network(), board),
            "one look of KataGo": lambda board: one_look(katago, board),
        }
        for name, judge in judges.items():
            errors = []
            for board, known in labelled(options.root):
                said = judge(board)
                errors += [abs(said[stone] - chance) for stone, chance in known.items()]
            print(f"{name}: {statistics.mean(errors):.2%} over {len(errors):,} stones")


def gnugo(options: argparse.Namespace) -> Backend:
    return Backend([options.gnugo, "--mode", "gtp"])


def dead(options: argparse.Namespace) -> None:
    folder = options.root / "scoring"
    answers = json.loads((folder / "answers.json").read_text())

    def report(name: str, judge: Callable[[Path], object]) -> None:
        wrong = [
            file
            for file, known in answers.items()
            if ({*judge(folder / file)} ^ {*known["dead"]}) - {*known["either"]}
        ]
        print(f"{name}: {len(answers) - len(wrong)} of {len(answers)}; wrong:", *wrong)

    report("goeval", lambda path: goeval.score(goeval.load(path), nodes=options.nodes).dead)
    if options.katago:
        with goeval.KataGo(options.katago, settings=ONE_THREAD) as katago:

            def doomed(path: Path) -> list[str]:
                chances = one_look(katago, goeval.load(path).board())
                return [stone for stone, chance in chances.items() if chance < 0.5]

            report("one look of KataGo", doomed)
    if options.gnugo:
        with closing(gnugo(options)) as peer:
            report(
                "GNU Go", lambda path: after_loading(peer, path, "final_status_list dead").split()
            )


def after_loading(peer: Backend, path: Path, command: str) -> str:
    peer.ask(f"loadsgf {path}")
    return peer.ask(command)


def speed(options: argparse.Namespace) -> None:
    first, *boards = (board for board, _ in labelled(options.root))
    with goeval.KataGo(options.katago, settings=ONE_THREAD) as katago:
        for name, estimator in ("the network", Network()), ("KataGo", katago):
            estimator.estimate([first])
            start = cpu_seconds()
            for board in boards:
                estimator.estimate([board])
            print(f"{name}: {1000 * (cpu_seconds() - start) / len(boards):.1f} ms a look")


def main() -> None:
    measures = {measure.__name__: measure for measure in (survival, dead, speed)}
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("root", type=lambda path: Path(path).resolve())
    parser.add_argument("--katago", metavar="MODEL")
    parser.add_argument("--gnugo", metavar="PATH")
    parser.add_argument("--nodes", type=int, help="of reading for each position; else a second")
    options = parser.parse_args()
    try:
        measures[options.measure](options)
    except (OSError, goeval.GoevalError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
