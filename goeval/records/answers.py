"""A problem's answer as SGF: the right line first, then the wrong tries."""

from collections.abc import Iterable, Sequence

from goeval.go.board import Board, opponent, vertices
from goeval.go.problems import wording
from goeval.go.reading.result import Result
from goeval.go.solve import Solution
from goeval.records.tree import Node, new_game, sgf_point, to_sgf


def answer_sgf(name: str, board: Board, found: Solution, tries: Iterable[Result]) -> bytes:
    root = new_game(board)
    root.set("GN", name)
    root.set("TR", *(sgf_point(board, stone) for stone in found.stones + found.against))
    outcome = " ".join([wording.outcome(found), *wording.survivors(found)])
    root.set("C", f"{wording.target(found)}\n{outcome}\n{wording.certainty(found)}")
    if found.outcome == "loses":
        _add_line(root, board, found.best_try or found.line, outcome)
    else:
        _add_line(root, board, found.line, f"Correct: {outcome}").set("TE", "1")
        for move in found.also:
            _add_line(root, board, [move], "This works too.")
    for wrong in tries:
        _add_line(root, board, vertices(board, wrong.line), wording.failure(found, wrong)).set(
            "BM", "1"
        )
    return to_sgf(root)


def _add_line(root: Node, board: Board, line: Sequence[str], comment: str) -> Node:
    """Gives the first move's node. The comment goes on the last, where problem viewers look."""
    node, colour = root, board.to_play
    for vertex in line:
        node, colour = node.add_move(board, colour, vertex), opponent(colour)
    node.set("C", comment)
    return root.children[-1]
