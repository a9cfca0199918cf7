"""Asks about a position in many ways, and checks that no two proved answers disagree.

`make fuzz` runs this, as `PYTHONPATH=tests python -m consistency.run`. Every case has its own seed,
and `--seed N --cases 1` runs one again.
"""

import argparse
import random
import sys
import time
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from consistency import commands, positions
from consistency.answers import compare, of_solution, of_tactic

import goeval

FEWEST_NODES, MOST_NODES = 10, 100_000
MOVES, REPLIES, PROOFS = "winning moves, asked again", "replies to winning moves", "proofs verified"
_USUAL_NODES = 3_000
_MOST_REPLIES = 25  # with more empty points, only those near the stones are tried
_REPEATS = 4  # of a question, each in another of the eight symmetries
_EXPORT_NODES = _AGAIN_NODES = 2_000
_POINTS = ("stones", "against", "region", "walls", "living", "also")


class Question(NamedTuple):
    kind: str  # "group", "race", "problem" or "capture"
    mover: str
    point: str | None = None
    against: str | None = None
    region: tuple | None = None


class Tally:
    """A difference is no fault: the other answer assumes other walls, or is an estimate."""

    def __init__(self):
        self.comparisons, self.other = Counter(), Counter()
        self.faults, self.differences = [], []

    def __str__(self):
        lines = [f"{n:9,} {kind}" for kind, n in sorted(self.comparisons.items())]
        lines.append(f"{self.comparisons.total():9,} comparisons in all")
        lines += [f"{n:9,} {kind}" for kind, n in sorted(self.other.items())]
        lines.append(f"{len(self.differences):9,} differences from other walls or estimates")
        return "\n".join([*lines, f"{len(self.faults):9,} faults"])


class Case:
    def __init__(self, seed, tally, games=(), *, is_game=False):
        self.rng = rng = random.Random(seed)
        self.seed, self.tally = seed, tally
        sources = [positions.composed, positions.composed, positions.generated]
        if games:
            sources.append(partial(positions.played, paths=games))
        if is_game:
            sources = sources[-1:]
        self.position, self.stone, self.region = rng.choice(sources)(rng)

    def run(self):
        self.tally.other["positions"] += 1
        answers = {}
        for question in self.questions():
            for answer, said in self.examine(question).items():
                answers.setdefault(answer, (question.kind, said))
        for one, other in combinations(answers, 2):
            kinds, said = zip(answers[one], answers[other], strict=True)
            self.judge(f"answers: {' with '.join(sorted(kinds))}", compare(one, other), *said)

    def questions(self):
        rng, strings, region = self.rng, self.position.strings, self.region
        string = strings[self.stone]
        near = [q for p in string.stones + string.liberties for q in self.position.beside[p]]
        enemies = [p for p in near if p in strings and strings[p].colour != string.colour]
        # The fewer its liberties, the likelier that a neighbour is in a race.
        drawn = rng.choices(enemies, k=3) if enemies else []
        rival = min(drawn, key=lambda p: len(strings[p].liberties), default=None)
        yield Question("problem", rng.choice("bw"))
        for mover in "bw":
            for stone in filter(None, (self.stone, rival)):
                yield Question("group", mover, stone, region=region)
                yield Question("capture", mover, stone)
            if rival:
                yield Question("race", mover, *rng.sample([self.stone, rival], 2), region)

    def examine(self, question):
        """The distinct proved answers to one question, at several budgets and symmetries."""
        rng, answers, outcomes, moves = self.rng, {}, {}, set()
        # Most fights are proved early or never, so few start with every node.
        nodes = MOST_NODES if rng.random() < 0.03 else _USUAL_NODES
        for way in rng.sample(range(8), _REPEATS):
            try:
                board, given, found = _ask(self.position, question, nodes, way)
            except goeval.GoevalError as error:
                if "nothing to solve" in str(error):
                    break
                raise
            said = f"{_words(question, found)}, at {nodes} nodes in symmetry {way}"
            # False certainty comes of a limit that cuts a search off part of the way.
            nodes = round(found.nodes * 2 ** rng.uniform(-2, 2.5)) if rng.random() < 0.9 else 0
            nodes = min(max(nodes, FEWEST_NODES), MOST_NODES)
            if found.certainty == "estimated":
                self.tally.other["estimated answers"] += 1
                if answers:
                    continue
                break
            self.tally.other["proved answers"] += 1
            answer = _answer(self.position, question, found)
            answers.setdefault(answer, said)
            if question.kind == "capture":
                subject, outcome = None, found.success
            else:
                subject = found.stones, found.against, found.region
                outcome = found.outcome, found.ko
                if (answer, found.move) not in moves:
                    self.check_proof(board, given, said)
            if subject in outcomes:
                first, said_first = outcomes[subject]
                self.check("answers: other budget and symmetry", first == outcome, said_first, said)
            outcomes.setdefault(subject, (outcome, said))
            for move in (found.move, *getattr(found, "also", ())):
                if (answer, move) not in moves:
                    self.check_move(question, answer.gains(), move, f"{said}; after {move}")
                    moves.add((answer, move))
        return answers

    def check_move(self, question, gains, move, said):
        if not gains.fates or not self.position.board.is_legal(gains.mover, move):
            return  # it achieves nothing, or retakes a ko
        played = gains.after(gains.mover, move)
        if not played.fates:
            return  # it has captured
        position, tried = played.position, played.scope
        self.ask_again(MOVES, question, played, said, same_region=bool(question.region))
        if len(tried & position.empty) > _MOST_REPLIES:  # as a capture has no region
            tried = position.near(played.fates[0].stones)
        for reply in [*sorted(tried & position.empty), "PASS"]:
            if position.board.is_legal(played.mover, reply):
                replied = played.after(played.mover, reply)
                if any(f.least and not replied.holds_any(f) for f in played.fates):
                    self.check(REPLIES, False, f"{said} {reply}", "the stones are captured")
                elif replied.fates:
                    self.ask_again(REPLIES, question, replied, f"{said} {reply}", same_region=True)

    def ask_again(self, kind, question, expected, said, same_region):
        position, fate = expected.position, expected.fates[0]
        again = Question(
            question.kind if question.kind == "capture" else "race" if fate.rival else "group",
            expected.mover,
            min(fate.stones),
            min(fate.rival, default=None),
            tuple(sorted(position.empty - expected.closed)) if same_region else None,
        )
        found = _ask(position, again, _AGAIN_NODES)[2]
        comparisons = compare(expected, _answer(position, again, found))
        if found.certainty != "estimated":
            self.judge(kind, comparisons, said, _words(again, found))
        elif found.nodes < _AGAIN_NODES / 2 and not all(c.agrees for c in comparisons):
            self.differ(kind, said, f"{_words(again, found)}, an estimate")

    def check_proof(self, board, solution, said):
        try:
            found = goeval.verify(goeval.export_proof(board, solution, nodes=_EXPORT_NODES))
        except goeval.GoevalError as error:
            if "within the limit" in str(error) or "too large" in str(error):
                self.tally.other["proofs too large for the limit"] += 1
            else:
                self.check(PROOFS, False, said, str(error))
            return
        is_as_sure = found.certainty in ("proved", solution.certainty)
        self.check(PROOFS, is_as_sure, said, found.fault or f"it is {found.certainty}")

    def judge(self, kind, comparisons, *said):
        comparisons = list(comparisons)
        if binding := [c.agrees for c in comparisons if c.same_walls]:
            self.check(kind, all(binding), *said)
        if any(not c.agrees and not c.same_walls for c in comparisons):
            self.differ(kind, *said)

    def differ(self, kind, *said):
        if not self.region:  # which may have any walls at all
            self.tally.differences.append(self.report(kind, said))

    def check(self, kind, holds, *said):
        self.tally.comparisons[kind] += 1
        if not holds:
            self.tally.faults.append(self.report(kind, said))

    def report(self, kind, said):
        return "\n    ".join([f"seed {self.seed}, {kind}: {self.position}", *said])


def _ask(position, question, nodes, way=0):
    """The turned board, the result for it, and that result turned back."""
    turned, to = position.turned(way) if way else (position, {})
    board, back = turned.board, {there: here for here, there in to.items()}
    kind, mover, point, against, region = question
    point, against = to.get(point, point), to.get(against, against)
    if kind == "capture":
        found = (goeval.defend if board[point] == mover else goeval.attack)(
            board, point, nodes=nodes
        )
        fields = {}
    else:
        region = region and [to.get(p, p) for p in region]
        found = goeval.solve(
            board, point, against, to_play=mover, region=region, nodes=nodes, table_mb=4
        )
        fields = {f: tuple(sorted(back.get(p, p) for p in getattr(found, f))) for f in _POINTS}
    return board, found, replace(found, move=back.get(found.move, found.move), **fields)


def _answer(position, question, found):
    if question.kind == "capture":
        return of_tactic(position, question.point, question.mover, found)
    return of_solution(position, found)


def _words(question, found):
    asked = " ".join(filter(None, question[:4])) + " in a given region" * bool(question.region)
    if question.kind == "capture":
        return f"{asked}: {'succeeds' if found.success else 'fails'}, {found.move}"
    sides = " against ".join(" ".join(side) for side in (found.stones, found.against) if side)
    ko = f" by a {found.ko} ko" if found.ko else ""
    return f"{asked}: {found.outcome}{ko}, {found.move} ({sides}; walls {' '.join(found.walls)})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="of CPU time")
    parser.add_argument("--cases", type=int, default=10**9, help="the most positions")
    parser.add_argument("--seed", type=int, default=random.randrange(10**9), help="the first one")
    parser.add_argument("--games", type=Path, metavar="FOLDER", help="real games, as SGF")
    parser.add_argument("--differences", action="store_true", help="list them too")
    parser.add_argument("--commands", action="store_true", help="compare the commands instead")
    options = parser.parse_args()
    games = sorted(options.games.rglob("*.sgf")) if options.games else ()
    tally = Tally()
    print(f"From seed {options.seed}", flush=True)
    for seed in range(options.seed, options.seed + options.cases):
        if time.process_time() > options.seconds:
            break
        known = len(tally.faults)
        try:
            case = Case(seed, tally, games, is_game=options.commands)
            commands.examine(case) if options.commands else case.run()
        except Exception as error:
            error.add_note(f"in the case of seed {seed}")
            raise
        for fault in tally.faults[known:]:
            print(fault, flush=True)
    print(*tally.differences * options.differences, tally, sep="\n")
    return bool(tally.faults)


if __name__ == "__main__":
    sys.exit(main())
