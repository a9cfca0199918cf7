"""A problem's answer as SGF: the right line first, then the wrong tries."""

from collections.abc import Iterable, Sequence

from goeval.go.board import Board, opponent
from goeval.go.problems import wording
from goeval.go.problems.solver import Result
from goeval.go.problems.tries import WrongTry
from goeval.records.tree import Node, new_game, sgf_point, to_sgf


def answer_sgf(name: str, board: Board, result: Result, tries: Iterable[WrongTry]) -> bytes:
    found = result.solution
    root = new_game(board)
    root.set("GN", name)
    root.set("TR", *(sgf_point(board, stone) for stone in found.stones + found.against))
    outcome = wording.outcome(result)
    root.set("C", f"{wording.target(result)}\n{outcome}\n{wording.certainty(result)}")
    if found.outcome == "loses":
        _add_line(root, board, found.best_try or found.line, outcome)
    else:
        _add_line(root, board, found.line, f"Correct: {outcome}").set("TE", "1")
        for move in result.also:
            _add_line(root, board, [move], "This works too.")
    for wrong in tries:
        _add_line(root, board, wrong.line, wording.failure(result, wrong)).set("BM", "1")
    return to_sgf(root)


def _add_line(root: Node, board: Board, line: Sequence[str], comment: str) -> Node:
    """Gives the first move's node. The comment goes on the last, where problem viewers look."""
    node, colour = root, board.to_play
    for vertex in line:
        node, colour = node.add_move(board, colour, vertex), opponent(colour)
    node.set("C", comment)
    return root.children[-1]
