"""A review written into the game's own tree, in a way that a later review can take back out."""

from goeval.go.board import Board
from goeval.records.notes import REVIEW
from goeval.records.tree import Node, line_nodes, sgf_point, to_sgf
from goeval.review.game import Review
from goeval.review.moment import Moment, spelt
from goeval.review.text import cards, overview


def annotated_sgf(review: Review) -> bytes:
    annotate(review, line := line_nodes(review._record))
    return to_sgf(line[0])


def annotate(review: Review, line: list[Node]) -> None:
    """`line` has the nodes of the game, from the root."""
    REVIEW.remove(line[0], keep=line)
    places = [i for i, node in enumerate(line) if node.is_move]
    summary = [f"Move {m.move}: {m.title} ({m.standing})." for m in review.moments]
    stories = [track.story for track in review.groups if track.story]
    REVIEW.comment(
        line[0], "\n".join([*overview(review), *(summary or ["No moments found."]), *stories])
    )
    for moment in sorted(cards(review), key=lambda moment: moment.move):
        place = places[moment.move - 1]
        node, board = line[place], review._positions[moment.move - 1].board
        better = f"Better: {spelt(moment.better_moves)}"
        REVIEW.comment(node, f"{moment.title} ({moment.standing}).\n{moment.explanation}\n{better}")
        _mark_fight(node, board, moment)
        if moment.better != "PASS":
            REVIEW.mark(node, board, "LB", [f"{sgf_point(board, moment.better)}:A"])
        if place == 0 or not node.raw.keys().isdisjoint(("AB", "AW", "AE")):
            continue  # no node holds the position before this move
        branch = REVIEW.branch(line[place - 1], board, moment.better_moves)
        REVIEW.comment(branch, f"Better than {moment.played} ({moment.standing}).")
        _mark_fight(branch, board, moment)
        if moment.punishment:
            # A child of the last node would lengthen the main line.
            moves = [] if node.children else [(moment.colour, moment.played)]
            parent = node if node.children else line[place - 1]
            branch = REVIEW.branch(parent, board, moves + moment.punishing_moves)
            REVIEW.comment(branch, f"Why {moment.played} fails ({moment.standing}).")


def _mark_fight(node: Node, board: Board, moment: Moment) -> None:
    REVIEW.mark(node, board, "TR", [sgf_point(board, stone) for stone in moment.stones])
    REVIEW.mark(node, board, "SQ", [sgf_point(board, stone) for stone in moment.against])
