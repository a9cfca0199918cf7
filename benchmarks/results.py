"""How many counted games `score` gets within a point of their recorded result, and why not.

    python benchmarks/results.py FOLDER... [--nodes N] [--gnugo PATH] [--show]

A game is counted if its result has a margin, and finished if its last move is a pass. Copies of a
game count once. GNU Go gives a second opinion on each miss. Only public names are used, so that an
earlier release can be measured too.
"""

import argparse
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import goeval


def lead_in(result: str | None) -> float | None:
    found = re.fullmatch(r"([BW])\+(\d{1,3}(?:\.\d*)?)", result or "")
    return float(found[2]) * (1 if found[1] == "B" else -1) if found else None


def counted_games(folders: list[Path]) -> Iterator[tuple[Path, goeval.Record, float]]:
    seen = set()
    for path in sorted(path for folder in folders for path in folder.rglob("*.sgf")):
        try:
            record = goeval.load(path)
            end = record.board().to_diagram()
        except goeval.GoevalError:
            continue
        if (recorded := lead_in(record.result)) is not None and end not in seen:
            seen.add(end)
            yield path, record, recorded


def gnugo_lead(program: str, path: Path, rules: str) -> float:
    flag = "--japanese-rules" if rules in ("japanese", "korean") else "--chinese-rules"
    command = [program, "--mode", "gtp", "--level", "1", flag, "--infile", str(path)]
    reply = subprocess.run(command, input="final_score\n", capture_output=True, text=True)
    return lead_in(reply.stdout.strip("= \n")) or 0.0


def cause(
    record: goeval.Record, recorded: float, found: goeval.Score, second: float | None, nodes: int
) -> str:
    """The first that fits. `second` is GNU Go's count."""
    for rules in "japanese", "chinese", "area":
        if goeval.score(record, rules=rules, nodes=nodes).lead == recorded:
            return "other rules give the recorded result"
    if found.lead == -recorded:
        return "the record has the margin, but the other winner"
    if second is not None and abs(second - found.lead) <= 1 < abs(second - recorded):
        return "GNU Go agrees with goeval, against the record"
    if not found.counted:
        return "too much is open, so goeval gives an estimate"
    if not found.finished:
        return "goeval calls a fight or a border unfinished"
    if second is not None and abs(second - recorded) <= 1:
        return "goeval is wrong: GNU Go agrees with the record"
    return "unexplained"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--nodes", type=int, default=20_000)
    parser.add_argument("--gnugo", metavar="PATH")
    parser.add_argument("--show", action="store_true", help="list every game")
    parser.add_argument("--no-causes", action="store_true", help="quicker")
    options = parser.parse_args()
    games, near, same, causes = Counter(), Counter(), Counter(), Counter()
    for path, record, recorded in counted_games(options.folders):
        found = goeval.score(record, nodes=options.nodes)
        error, why = abs(found.lead - recorded), ""
        is_finished = any(move == "PASS" for _, move in record.moves[-1:])
        named = "finished, rules named" if record.rules else "finished, no rules named"
        for kind in ("finished", named) if is_finished else ("no pass at the end",):
            games[kind] += 1
            near[kind] += error <= 1
            same[kind] += error == 0
        if error > 1 and is_finished and not options.no_causes:
            second = gnugo_lead(options.gnugo, path, found.rules) if options.gnugo else None
            causes[why := cause(record, recorded, found, second, options.nodes)] += 1
        if options.show:
            print(path, recorded, found.lead, found.rules, is_finished, why, sep="\t", flush=True)
    for kind, count in sorted(games.items()):
        share = f"{near[kind]} of {count} ({near[kind] / count:.1%})"
        print(f"{kind}: {share} within a point, {same[kind]} the same")
    for why, count in causes.most_common():
        print(f"{count:4} {why}")


if __name__ == "__main__":
    main()
