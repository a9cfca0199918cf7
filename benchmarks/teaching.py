"""Answer trees, `check` and `difficulty`, against problems whose authors marked the right lines.

    python benchmarks/teaching.py replies FOLDER          the author's replies that the tree holds
    python benchmarks/teaching.py keys FOLDER             `wrong-key`, as written and once moved
    python benchmarks/teaching.py difficulty EASY HARD... rank correlation with the folders' order

A right line ends in a comment that starts "Correct" or "Also correct". The files are read with
sgfmill here, so that goeval's own reading of the marks is under test too.
"""

import argparse
import random
import re
from collections import Counter
from pathlib import Path

import numpy as np
from sgfmill import common, sgf

import goeval


def is_right(node: sgf.Tree_node) -> bool:
    said = node.get("C") if node.has_property("C") else ""
    return bool(re.match("Correct|Also correct", said)) or any(map(is_right, node))


def vertex(node: sgf.Tree_node) -> str:
    return common.format_vertex(node.get_move()[1]).upper()


def read(path: Path) -> sgf.Sgf_game:
    return sgf.Sgf_game.from_bytes(path.read_bytes())


def stones_alone(path: Path) -> goeval.Board:
    return goeval.load(path).board(0)


def replies(paths: list[Path], options: argparse.Namespace) -> None:
    solved = held = wanted = shown = 0
    for path in paths:
        keys = {vertex(node): node for node in read(path).get_root() if is_right(node)}
        tree = goeval.answer_tree(stones_alone(path), time=options.time, nodes=options.nodes)
        if tree.solution.move not in keys:
            continue
        theirs = {vertex(node) for node in keys[tree.solution.move]} - {"PASS"}
        ours = {one.move for one in tree.variations[0].variations}
        solved, shown = solved + 1, shown + len(ours)
        held, wanted = held + len(theirs & ours), wanted + len(theirs)
        if options.show and theirs - ours:
            print(path.name, "lacks", *theirs - ours, "and has", *ours)
    print(
        f"the first move in {solved} of {len(paths)}; there the tree holds {held} of the author's "
        f"{wanted} replies ({held / max(wanted, 1):.1%}), among {shown} of its own"
    )


def with_key_moved(path: Path, rng: random.Random) -> bytes | None:
    """No comment is left but "Correct", on a first move that the author refutes."""
    game = read(path)
    refuted = [node for node in game.get_root() if not is_right(node) and len(node)]
    if not refuted:
        return None
    nodes = list(game.get_root())
    for node in nodes:
        nodes += node
        if node.has_property("C"):
            node.unset("C")
    rng.choice(refuted).set("C", "Correct")
    return game.serialise()


def keys(paths: list[Path], options: argparse.Namespace) -> None:
    files, reported = Counter[str](), {"as written": Counter[str](), "key moved": Counter[str]()}
    for path in paths:
        moved = with_key_moved(path, random.Random(f"{options.seed} {path.name}"))
        for label, data in zip(reported, (path.read_bytes(), moved), strict=True):
            if data is None:
                continue
            found = goeval.check(goeval.load(data), time=options.time, nodes=options.nodes)
            kinds = {finding.kind for finding in found.findings}
            files[label] += 1
            reported[label].update(kinds)
            if options.show and ("wrong-key" in kinds) != (data is moved):
                print(f"{path.name}, {label}: {found.target}", *found.findings[:1])
    for label, kinds in reported.items():
        shares = (f"{kind} in {n} ({n / files[label]:.1%})" for kind, n in kinds.most_common())
        print(f"{label}, {files[label]} files: {', '.join(shares)}")


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their places."""
    return [sum((other < value) + (other <= value) for other in values) / 2 for value in values]


def difficulty(folders: list[list[Path]], options: argparse.Namespace) -> None:
    levels, values = [], []
    for level, paths in enumerate(folders):
        limits = {"time": options.time, "nodes": options.nodes}
        found = [goeval.solve(stones_alone(path), **limits).difficulty for path in paths]
        rated = [value for value in found if value is not None]
        print(f"{paths[0].parent}: {len(rated)} of {len(paths)} rated, median {np.median(rated):g}")
        levels, values = levels + [level] * len(rated), values + rated
    print(f"Spearman's rank correlation: {np.corrcoef(ranks(levels), ranks(values))[0, 1]:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("measure", choices=["replies", "keys", "difficulty"])
    parser.add_argument("folders", nargs="+", type=Path, metavar="FOLDER")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth file")
    parser.add_argument("--skip", type=int, default=0, metavar="N", help="leave out the first N")
    parser.add_argument("--seed", type=int, default=1, help="for the move that the key goes to")
    parser.add_argument("--time", type=float)
    parser.add_argument("--nodes", type=int)
    parser.add_argument("--show", action="store_true", help="list the misses")
    options = parser.parse_args()
    folders = [
        sorted(folder.glob("*.sgf"))[options.skip :: options.every] for folder in options.folders
    ]
    if not all(folders):
        parser.exit(2, "a folder has no .sgf files\n")
    if options.measure == "difficulty":
        difficulty(folders, options)
    else:
        measure = replies if options.measure == "replies" else keys
        measure([path for paths in folders for path in paths], options)


if __name__ == "__main__":
    main()
