"""How many drills games give, and whether KataGo agrees with their verdicts.

    python benchmarks/drills.py MODEL FILE...

Moves are drawn as a player of the record's rank would try them, from those with a chance of 1%
or more, less the one that was played.
KataGo looks once after each. It calls a move right if that loses less than half as much as the move
played, both beside the best of those looked at.
"""

import argparse
from collections import Counter
from collections.abc import Iterator

import numpy as np

import goeval


def verdict_of(one: goeval.Variation) -> str:
    if one.variations:
        return verdict_of(one.variations[0])
    return one.comment.partition(":")[0] + (", narrowly" if ", but " in one.comment else "")


def verdicts(
    tree: goeval.AnswerTree, rank: str, katago: goeval.KataGo, count: int
) -> Iterator[tuple[str, bool]]:
    """The drill's verdicts, and whether KataGo agrees."""
    board, said = tree.board, {one.move: verdict_of(one) for one in tree.variations}
    played = next(one.move for one in tree.variations if not one.right)
    chances = {
        m: p for m, p in goeval.human_moves(board, rank).items() if m != played and p >= 0.01
    }
    if not chances:
        return
    weights = np.array([*chances.values()])
    drawn = np.random.default_rng(len(board.moves)).choice(
        [*chances], min(count, len(chances)), replace=False, p=weights / weights.sum()
    )
    leads = {}
    for move in {tree.solution.move, played, *map(str, drawn)}:
        after = board.copy()
        after.play(board.to_play, move)
        leads[move] = katago.estimate([after])[0].lead * (1 if board.to_play == "b" else -1)
    middle = (max(leads.values()) + leads[played]) / 2
    for move in drawn:
        verdict = said.get(move, "probably wrong")
        yield verdict, verdict.startswith("Correct") == (leads[move] > middle)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("model")
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--moves", type=int, default=4, help="for each drill: %(default)s")
    options, drills, found = parser.parse_args(), 0, Counter[tuple[str, bool]]()
    with goeval.KataGo(options.model) as katago:
        for record in map(goeval.load, options.files):
            for tree in goeval.problems(record):
                rank = record.ranks[tree.board.to_play] or "10k"
                found.update(verdicts(tree, rank, katago, options.moves))
                drills += 1
    print(f"{drills} drills, or {drills / len(options.files):.1f} a game")
    for verdict in sorted({verdict for verdict, _ in found}):
        agreed, differed = found[verdict, True], found[verdict, False]
        print(f"{verdict}: KataGo agrees with {agreed} of {agreed + differed}")


if __name__ == "__main__":
    main()
