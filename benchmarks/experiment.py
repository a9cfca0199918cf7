"""Does entropy help? Puts each leaf evaluator in one alpha-beta, and counts the right verdicts.

    python benchmarks/experiment.py races.tst life.tst --plot experiment.svg

The files are in GNU Go's regression format; their owl and semeai cases are used. Only node limits
apply, so every figure but the CPU time repeats. docs/experiment.md explains the method.
"""

import argparse
import math
import re
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np
from plotting import Panel, Series, line_plots
from suites import Case, read_cases

import goeval
from goeval._core.board import colour_of
from goeval._core.reading import estimate_fight
from goeval._core.truth import UNKNOWN, YES
from goeval.go.evaluators import resolve_evaluator
from goeval.reading.fight import REACH
from goeval.reading.named import fight_at
from goeval.reading.question import Question

EVALUATORS = ("liberties", "entropy", "entropy-no-self-atari")
OWN_LEAF, PROOF_NUMBERS, MCTS = "own leaf", "proof numbers", "MCTS"
ARMS = (*EVALUATORS, OWN_LEAF, PROOF_NUMBERS, MCTS)
PAIRS = (
    ("entropy", "liberties"),
    ("entropy-no-self-atari", "liberties"),
    (OWN_LEAF, "entropy"),
    (PROOF_NUMBERS, OWN_LEAF),
    (MCTS, PROOF_NUMBERS),
)
FOLDS, RESAMPLES, TABLE_MB = 5, 2000, 16


@dataclass(frozen=True)
class Ask:
    """A yes/no question of a case: does the mover save, or capture, the stones of `defender`?"""

    case: int
    suite: str
    source: str  # cases from one SGF file are alike, so they are held out and resampled together
    board: goeval.Board
    stones: tuple[str, ...]
    mover: int
    defender: int
    succeeds: bool


def reading_cases(path: Path, every: int) -> Iterator[tuple[Case, goeval.Board]]:
    for case in list(read_cases(path))[::every]:
        if case.question.split()[0] in ("owl_attack", "owl_defend", "analyze_semeai"):
            _, name, *move = case.load.split()
            record = goeval.load(path.parent / name)
            yield case, record.board(min(int(move[0]) - 1, len(record.moves)) if move else None)


def read_asks(paths: list[Path], every: int) -> Iterator[Ask]:
    """Leaves out the cases whose label needs a ko, or allows both success and failure."""
    cases = [(path, *found) for path in paths for found in reading_cases(path, every)]
    for number, (path, case, board) in enumerate(cases):
        command, *stones = case.question.split()
        codes = product("01", repeat=len(stones))
        labels = [label for label in codes if case.fits_verdict(" ".join(label))]
        if len(labels) != 1:
            continue
        owner = colour_of(board[stones[0]])
        mover, name = 3 - owner if command == "owl_attack" else owner, case.load.split()[1]
        for defender, code in zip((owner, 3 - owner), labels[0], strict=False):
            yield Ask(number, path.stem, name, board, tuple(stones), mover, defender, code == "1")


def read(ask: Ask, arm: str, shortcuts: bool, nodes: int) -> float:
    """The mover's score from a fresh reader: infinite if it read the fight to the end."""
    fight = fight_at(ask.board, *ask.stones, table_mb=TABLE_MB * len(ask.stones))
    reader = Question(fight, ask.defender, ask.mover).begin(0)
    reader.set_pruning(shortcuts, not fight.is_closed, 0 if fight.is_closed else REACH)
    if arm == MCTS:
        value = reader.mcts(None, nodes).value
        return math.copysign(math.inf, value - 0.5) if value in (0, 1) else value
    if arm == PROOF_NUMBERS:
        proof = reader.prove(None, nodes)
        if proof.wins is UNKNOWN:
            return math.log(max(proof.odds, 1e-30))
        return math.inf if proof.wins is YES else -math.inf
    found = estimate_fight(
        reader, None, nodes, None, None if arm == OWN_LEAF else resolve_evaluator(arm)
    )
    return math.copysign(math.inf, found.score) if found.decided else found.score


def best_threshold(scores: np.ndarray, succeeds: np.ndarray) -> float:
    """The cut between two scores that gets most right; the middle one, if several do."""
    values = np.unique(scores[np.isfinite(scores)])
    cuts = np.concatenate([[-1e9], (values[1:] + values[:-1]) / 2, [1e9]])
    right = ((scores > cuts[:, None]) == succeeds).sum(axis=1)
    best = cuts[right == right.max()]
    return float(best[len(best) // 2])


class Judge:
    """Turns scores into right and wrong verdicts, and those into shares with intervals."""

    def __init__(self, asks: list[Ask]) -> None:
        rng = np.random.default_rng(0)
        self.succeeds = np.array([ask.succeeds for ask in asks])
        self._kind = np.array([2 * len(a.stones[1:]) + (a.mover == a.defender) for a in asks])
        sources, source = np.unique([ask.source for ask in asks], return_inverse=True)
        self._fold = rng.permutation(len(sources))[source] % FOLDS
        _, first, self._case = np.unique([a.case for a in asks], True, True)
        self.suite = np.array([asks[i].suite for i in first])
        self.is_race = self._kind[first] > 1
        self.sources = len(sources)
        draws = rng.multinomial(len(sources), np.full(len(sources), 1 / len(sources)), RESAMPLES)
        self._weights = draws[:, source[first]]

    def by_case(self, by_ask: np.ndarray) -> np.ndarray:
        """1 for each case whose questions are all true."""
        return (np.bincount(self._case, ~by_ask) == 0).astype(float)

    def right(self, scores: np.ndarray) -> np.ndarray:
        """Each question is decided by a threshold fitted to its kind, on other files."""
        says = np.zeros(len(scores), bool)
        for kind, fold in product(range(4), range(FOLDS)):
            held_out = (self._kind == kind) & (self._fold == fold)
            rest = (self._kind == kind) & (self._fold != fold)
            says[held_out] = scores[held_out] > best_threshold(scores[rest], self.succeeds[rest])
        return self.by_case(says == self.succeeds)

    def ranking(self, scores: np.ndarray) -> float:
        """How often a success outscores a failure of its kind, in per cent: no threshold."""
        pairs = []
        for kind in range(4):
            yes = scores[(self._kind == kind) & self.succeeds, None]
            no = scores[(self._kind == kind) & ~self.succeeds]
            pairs += list(((yes > no) + (yes == no) / 2).ravel())
        return 100 * sum(pairs) / len(pairs) if pairs else math.nan

    def share(self, values: np.ndarray, among: np.ndarray | None = None) -> tuple[float, ...]:
        """The mean in per cent, and its 95% interval."""
        among = np.ones(len(values), bool) if among is None else among
        weights = self._weights[:, among]
        weights = weights[weights.any(axis=1)]
        means = weights @ values[among] / weights.sum(axis=1)
        return tuple(100 * np.array([values[among].mean(), *np.percentile(means, [2.5, 97.5])]))


Setting = tuple[str, bool, int]  # arm, short cuts, nodes


def table(title: str, columns: list[str], rows: dict[str, list[str]]) -> None:
    print(f"\n| {title} | {' | '.join(columns)} |\n{'|---' * (len(columns) + 1)}|")
    for name, cells in rows.items():
        print(f"| {name} | {' | '.join(cells)} |")


def report(
    judge: Judge, scores: dict[Setting, np.ndarray], seconds: Counter[Setting], budgets: list[int]
) -> None:
    right = {setting: judge.right(values) for setting, values in scores.items()}
    baselines = {
        "the mover always succeeds": judge.by_case(judge.succeeds),
        "the commoner answer": judge.right(np.zeros(len(judge.succeeds))),
    }
    print(f"{len(judge.suite)} cases, {len(judge.succeeds)} questions, {judge.sources} SGF files")
    for name, values in baselines.items():
        print("{}: {:.1f}% ({:.1f} to {:.1f})".format(name, *judge.share(values)))
    columns, most = [f"{nodes:,} nodes" for nodes in budgets], budgets[-1]
    suites = list(dict.fromkeys(judge.suite))
    for on, title in (True, "Short cuts on"), (False, "Short cuts off"):
        rows = {}
        for arm in ARMS:
            shares = (judge.share(right[arm, on, nodes]) for nodes in budgets)
            rows[arm] = ["{:.1f} ({:.0f}–{:.0f})".format(*share) for share in shares]
            rows[arm].append(f"{judge.by_case(np.isinf(scores[arm, on, most])).mean():.0%}")
            rows[arm].append(f"{seconds[arm, on, most]:.1f} s")
        table(title, [*columns, "Read out", "CPU time"], rows)
        rows = {
            f"{a} − {b}": [
                "{:+.1f} ({:+.1f} to {:+.1f})".format(*judge.share(gain))
                for gain in (right[a, on, nodes] - right[b, on, nodes] for nodes in budgets)
            ]
            for a, b in PAIRS
        }
        table(title, columns, rows)
        rows = {a: [f"{judge.ranking(scores[a, on, n]):.1f}" for n in budgets] for a in ARMS}
        table(f"{title}, ranking", columns, rows)
        results = {arm: right[arm, on, most] for arm in ARMS} | baselines
        rows = {
            name: [f"{100 * values[judge.suite == suite].mean():.1f}" for suite in suites]
            for name, values in results.items()
        }
        names = [f"{suite} ({sum(judge.suite == suite)})" for suite in suites]
        table(f"{title}, {most:,} nodes", names, rows)


def plot(judge: Judge, scores: dict[Setting, np.ndarray], budgets: list[int]) -> str:
    panels = []
    for name, among in ("Races", judge.is_race), ("Life and death", ~judge.is_race):
        for on in (True, False) if among.any() else ():
            series = [
                Series(arm, [judge.share(judge.right(scores[arm, on, n]), among) for n in budgets])
                for arm in ARMS
            ]
            baseline = judge.share(judge.by_case(judge.succeeds), among)[0]
            panels.append(Panel(f"{name}, short cuts {'on' if on else 'off'}", series, baseline))
    return line_plots(
        panels, budgets, "nodes a question", "right verdicts", "mover always succeeds"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.tst")
    parser.add_argument("--nodes", type=int, nargs="+", default=[10, 100, 1000, 5000])
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth case")
    parser.add_argument("--plot", type=Path, metavar="OUT.svg")
    options = parser.parse_args()
    budgets = sorted(set(options.nodes))
    if min(options.every, *budgets) < 1:
        parser.error("--every and --nodes must be 1 or more")
    try:
        asks = list(read_asks(options.files, options.every))
    except (OSError, ValueError, re.error) as error:
        parser.exit(2, f"{error}\n")
    if not asks:
        parser.exit(2, "the files hold no owl or semeai case with a plain label\n")

    for ask in asks:  # so that no arm pays for finding the regions
        read(ask, OWN_LEAF, True, 1)
    scores, seconds = {}, Counter[Setting]()
    for setting in product(ARMS, (True, False), budgets):
        started = time.process_time()
        scores[setting] = np.array([read(ask, *setting) for ask in asks])
        seconds[setting] += time.process_time() - started
    judge = Judge(asks)
    report(judge, scores, seconds, budgets)
    if options.plot:
        options.plot.write_text(plot(judge, scores, budgets), encoding="utf-8")


if __name__ == "__main__":
    main()
