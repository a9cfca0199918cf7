"""Solves the owl and semeai cases of regression files, and exports and verifies what is proved."""

import argparse
import statistics
import time
from pathlib import Path

from experiment import reading_cases

import goeval
from goeval.go.board import opponent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.tst")
    parser.add_argument("--nodes", type=int, default=200_000, help="for solving, and for export")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth case")
    options = parser.parse_args()
    for path in options.files:
        proved, checked, seconds = 0, [], 0.0
        for case, board in reading_cases(path, options.every):
            command, *stones = case.question.split()
            owner = board.string(stones[0]).colour
            mover = opponent(owner) if command == "owl_attack" else owner
            solution = goeval.solve(board, *stones, to_play=mover, nodes=options.nodes)
            if solution.certainty == "estimated":
                continue
            proved += 1
            try:
                sgf = goeval.export_proof(board, solution, nodes=options.nodes)
            except goeval.GoevalError as error:
                print(f"  {case.number}: {error}")
                continue
            started = time.process_time()
            checked.append(found := goeval.verify(sgf))
            seconds += time.process_time() - started
            if not found.holds:
                print(f"  {case.number} FAILS: {found.fault}")
        print(f"{path.name}: {proved} proved, {len(checked)} exported", flush=True)
        if sizes := [found.nodes for found in checked]:
            print(
                f"  {sum(found.holds for found in checked)} hold, "
                f"{sum(found.holds and not found.trusted for found in checked)} with nothing on "
                f"trust; median {statistics.median(sizes):,.0f} nodes, largest {max(sizes):,}; "
                f"{sum(sizes) / seconds:,.0f} nodes verified a second"
            )


if __name__ == "__main__":
    main()
