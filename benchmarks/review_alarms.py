"""Puts the top moments of reviews to two judges: GNU Go's reading, and a far deeper search.

A judge agrees if the opponent does better after the played move than after the better one, or
for a wasted move, no better after a pass.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from corpus import GENERATED

import goeval
from goeval._core.board import point_of
from goeval.batch.workers import usable_cores
from goeval.go.board import Board, opponent
from goeval.gtp.backend import Backend
from goeval.review.crew import Crew
from goeval.review.duel import WORTH, Duel
from goeval.review.game import review_game
from goeval.review.moment import Moment

Judge = Callable[[Board, Moment], float | None]  # how well the opponent does, moving first
GNU_GO_CODES = {"0": 0, "3": 0.25, "2": 0.75, "1": 1}


def largest(board: Board, stones: tuple[str, ...]) -> str:
    return max(stones, key=lambda stone: len(board.string(stone).stones))


def gnu_go(peer: Backend, board: Board, moment: Moment) -> float:
    peer.ask(f"boardsize {board.size[0]}")
    peer.ask("clear_board")
    for string in board.strings():
        for stone in string.stones:
            peer.ask(f"play {string.colour} {stone}")
    stone = largest(board, moment.stones)
    if moment.against:
        codes = peer.ask(f"analyze_semeai {largest(board, moment.against)} {stone}").split()[:2]
    else:
        question = "owl_attack" if board[stone] == moment.colour else "owl_defend"
        codes = peer.ask(f"{question} {stone}").split()[:1]
    return sum(GNU_GO_CODES.get(code, 0.5) for code in codes)


def deeper(nodes: int, board: Board, moment: Moment) -> float | None:
    group, rival = ([point_of(board, p) for p in side] for side in (moment.stones, moment.against))
    found = Duel(group, rival, Crew(1, 1, None)).read(board, opponent(moment.colour), nodes)
    if found is None:
        return None
    return WORTH[found.outcome] - (0.5 if found.ko else 0)


def verdict(judge: Judge, before: Board, moment: Moment) -> str:
    results = []
    for move in moment.played, moment.better:
        board = before.copy()
        board.play(moment.colour, move)
        is_over = not all(board[stone] for stone in moment.stones + moment.against)
        results.append(0 if is_over else judge(board, moment))
    played, better = results
    if played is None or better is None:
        return "cannot tell"
    agrees = played >= better if moment.kind == "wasted-move" else played > better
    return "agrees" if agrees else "disagrees"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(GENERATED.glob("*.sgf")))
    parser.add_argument("--gnugo", default="gnugo", help="the program's path")
    parser.add_argument("--top", type=int, default=3, help="moments of each game")
    parser.add_argument("--nodes", type=int, default=500_000, help="for the deeper search")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    with closing(Backend([options.gnugo, "--mode", "gtp", "--level", "10"])) as peer:
        judges = {"GNU Go": partial(gnu_go, peer), "deeper search": partial(deeper, options.nodes)}
        for path in options.files:
            review = review_game(goeval.load(path), threads=usable_cores())
            print(f"{path.name}: {len(review.moments)} found", flush=True)
            for moment in review.moments[: options.top]:
                before = review.scenes[moment.move - 1].board
                said = ", ".join(f"{n} {verdict(j, before, moment)}" for n, j in judges.items())
                print(f"  {moment.move}: {moment.title} ({moment.standing}): {said}", flush=True)
                tally[f"{moment.certainty}: {said}"] += 1
    for outcome, count in sorted(tally.items()):
        print(f"{count:3} {outcome}")


if __name__ == "__main__":
    main()
