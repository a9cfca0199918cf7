"""A problem with its whole answer tree, and that tree as SGF."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

from goeval.go.board import Board, Point
from goeval.go.budget import Budget
from goeval.go.pictures import line_svg
from goeval.pickles import stored
from goeval.reading.result import Result
from goeval.records.notes import ANSWER
from goeval.records.record import Record
from goeval.records.tree import Node, new_game, sgf_point, to_sgf
from goeval.status.solution import Solution
from goeval.teaching.authors import AuthorsMove, authors_nodes, authors_tree
from goeval.teaching.by_points import variations_by_points
from goeval.teaching.growing import Grower, Variation
from goeval.teaching.problem import Problem
from goeval.words import wording
from goeval.words.certainty import sentence


@stored
@dataclass(frozen=True, slots=True)
class AnswerTree:
    """`variations` are the first moves: the solutions, and then the tempting wrong ones.

    They are as certain as the `solution`. `unread` has the natural first defences that were left
    out because no answer was found. `also` and `complete` are of the first moves, as in a
    `Variation`.
    """

    name: str
    board: Board = field(repr=False)
    solution: Solution = field(repr=False)
    variations: tuple[Variation, ...] = field(repr=False)
    unread: tuple[tuple[str, ...], ...] = ()
    _record: Record | None = field(default=None, repr=False, compare=False)
    also: tuple[str, ...] = field(default=(), repr=False)
    complete: bool = field(default=False, repr=False)

    @property
    def main_line(self) -> tuple[Variation, ...]:
        line, ahead = [], self.variations
        while ahead:
            line.append(ahead[0])
            ahead = ahead[0].variations
        return tuple(line)

    def to_sgf(self) -> bytes:
        """Within the author's tree if there is one, in place of any earlier answer of ours."""
        found = self.solution
        nodes = (
            authors_nodes(self._record) if self._record else [new_game(self.board, GN=self.name)]
        )
        start = nodes[-1]
        stones = [sgf_point(self.board, s) for s in found.stones + found.against if self.board[s]]
        if self._record is None and found.target == "named":
            start.set("TR", *stones)  # they are part of the problem, and no guess of ours
        else:
            ANSWER.mark(start, self.board, "TR", stones)
        unread = [f"Not read: {wording.moves(found.to_play, line)}." for line in self.unread]
        ANSWER.comment(start, "\n".join([wording.target(found), wording.certainty(found), *unread]))

        def write(last: Variation | None, parent: Node, authors: AuthorsMove | None) -> None:
            theirs = {(m.colour, m.move): m for m in reversed(authors.children)} if authors else {}
            for one in (last or self).variations:
                same = theirs.get(move := (one.colour, one.move))
                node = same.nodes[0] if same else ANSWER.branch(parent, self.board, [move])
                if last is None and one.right:
                    ANSWER.judge(node, "DO" if one.delays else "TE")
                elif (last is None or last.right) and not one.right and found.outcome != "loses":
                    ANSWER.judge(node, "BM")
                # Viewers look for RIGHT, or for a comment that starts "Correct", at a line's end.
                if comment := one.comment + " RIGHT" * (one.right and not one.variations):
                    ANSWER.comment(node, comment)
                write(one, node, same)

        write(None, start, authors_tree(start, self.board))
        return to_sgf(nodes[0])

    def _repr_svg_(self) -> str:
        return solution_svg(self.board, self.solution)


def solution_svg(board: Board, found: Solution) -> str:
    """The line, numbered on the part of the board that matters."""
    line, stones = found.best_try or found.line, found.stones + found.against
    caption = f"{wording.outcome(found)} {found.explanation} {sentence(found.certainty)}"
    caption += " The question was guessed." * found.guessed
    return line_svg(board, found.to_play, line, stones, caption)


def tree_of(problem: Problem, found: Solution, result: Result | None, budget: Budget) -> AnswerTree:
    """There is no result if the goal is points, or the stones have been captured already."""
    tree = partial(AnswerTree, os.path.basename(problem.name), problem.board, found)
    if found.points is not None:
        return tree(variations_by_points(problem, found, budget), (), problem.record)
    if result is None:
        return tree(())
    variations, others = (grower := Grower(result, found)).grow(budget)
    return tree(variations, tuple(grower.unread), problem.record, *others)


def answer_tree(
    source: Board | Record,
    point: Point | None = None,
    against: Point | None = None,
    *,
    to_play: str | None = None,
    region: Iterable[Point] | None = None,
    time: float | None = None,
    nodes: int | None = None,
) -> AnswerTree:
    """Solves as `solve` does, then takes the limit again for the defences and the wrong moves.

    A problem's record brings its marks, and its author's variations.
    """
    problem = Problem.of(source, to_play=to_play, point=point, against=against, region=region)
    return tree_of(problem, *problem.solve(Budget(time, nodes)), Budget(time, nodes))
