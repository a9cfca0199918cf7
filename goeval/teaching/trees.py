"""A problem with its whole answer tree, and that tree as SGF."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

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
        if self._record is None:
            nodes = [new_game(self.board)]
            nodes[0].set("GN", *filter(None, [self.name]))
        else:
            nodes = authors_nodes(self._record)
        start = nodes[-1]
        stones = [sgf_point(self.board, s) for s in found.stones + found.against if self.board[s]]
        if self._record is None and found.target == "named":
            start.set("TR", *stones)  # they are part of the problem, and no guess of ours
        else:
            ANSWER.mark(start, self.board, "TR", stones)
        unread = [f"Not read: {wording.moves(found.to_play, line)}." for line in self.unread]
        ANSWER.comment(start, "\n".join([wording.target(found), wording.certainty(found), *unread]))
        self._write(self.variations, start, authors_tree(start, self.board), is_first=True)
        return to_sgf(nodes[0])

    def _write(
        self,
        variations: Iterable[Variation],
        parent: Node,
        authors: AuthorsMove | None,
        *,
        is_first: bool = False,
        was_right: bool = True,
    ) -> None:
        theirs = {(m.colour, m.move): m for m in reversed(authors.children)} if authors else {}
        for one in variations:
            same = theirs.get((one.colour, one.move))
            if same is None:
                node = ANSWER.branch(parent, self.board, [(one.colour, one.move)])
            else:
                node = same.nodes[0]
            if is_first and one.right:
                ANSWER.judge(node, "DO" if one.delays else "TE")
            elif was_right and not one.right and self.solution.outcome != "loses":
                ANSWER.judge(node, "BM")
            # Viewers look for RIGHT, or for a comment that starts "Correct", at a line's end.
            if comment := one.comment + " RIGHT" * (one.right and not one.variations):
                ANSWER.comment(node, comment)
            self._write(one.variations, node, same, was_right=one.right)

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
    name = os.path.basename(problem.name)
    if found.points is not None:
        variations = variations_by_points(problem, found, budget)
        return AnswerTree(name, problem.board, found, variations, (), problem.record)
    if result is None:
        return AnswerTree(name, problem.board, found, ())
    grower = Grower(result, found)
    variations, others = grower.grow(budget)
    unread = tuple(grower.unread)
    return AnswerTree(name, problem.board, found, variations, unread, problem.record, *others)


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
