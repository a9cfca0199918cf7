"""Problems as one HTML file, to print or to play. The page holds no Go rules, only the trees."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any

from goeval._core.board import point_of, vertex_of
from goeval.drawing.grid import Window
from goeval.drawing.pages import grid_data, render
from goeval.drawing.svg import svg_board
from goeval.errors import expect
from goeval.go.board import Board, indices, last_stone, opponent, player_name
from goeval.go.pictures import fight_window, numbered
from goeval.status.solution import Solution
from goeval.teaching.authors import authors_nodes, authors_tree, with_authors
from goeval.teaching.growing import Variation
from goeval.teaching.trees import AnswerTree
from goeval.words import wording
from goeval.words.plurals import listed

_MOST_DIAGRAMS = 3  # of the solutions, of the defences, and of the wrong moves


def problem_file(trees: Sequence[AnswerTree], suffix: str) -> bytes:
    if suffix == ".sgf":
        return b"".join(tree.to_sgf() for tree in trees)
    return problem_sheet(trees).encode(errors="replace")


def problem_sheet(trees: Iterable[AnswerTree], *, title: str = "Go problems") -> str:
    """An offline page, which prints with the answers apart and on screen replies to moves."""
    expect(title, str, "a title is text")
    problems = [*map(problem_parts, checked(trees))]
    data = [problem.pop("data") for problem in problems]
    return render("teaching/sheet.html", title=title, problems=problems, data=data)


def checked(trees: Iterable[AnswerTree]) -> list[AnswerTree]:
    expect(trees, Iterable, "expected a list of answer trees")
    for tree in (found := list(trees)):
        expect(tree, AnswerTree, "expected a list of answer trees")
    return found


def problem_parts(tree: AnswerTree) -> dict[str, Any]:
    board, found = tree.board, tree.solution
    nodes = authors_nodes(tree._record) if tree._record else []
    rest = tree.variations, tree.also, tree.complete
    first = Variation(opponent(board.to_play), "PASS", True, False, "", *rest)
    author = authors_tree(nodes[-1], board) if nodes else None
    # If no key of the author's is ours, goeval may have read another question.
    keys = {one.move for one in author.children if one.right} if author else set()
    ours = [*tree.also, *(one.move for one in tree.variations if one.right)]
    is_ours = not keys or not keys.isdisjoint(ours)
    if author:
        first = with_authors(first if is_ours else None, author, board, board.to_play)
    stones = [stone for stone in found.stones + found.against if board[stone] and is_ours]
    marks = nodes[-1].marks(board) if nodes else {}
    named = {vertex: text[:2] for vertex, (name, text) in marks.items() if name == "LB"}
    labels = {indices(board, vertex): text for vertex, text in named.items()}  # for the comment
    window = fight_window(board, [*stones, *named, *_moves(first.variations)])
    if _is_drill(found):  # where to play is half of the question
        window = Window(*map(range, board.size[::-1]))
    marked, rows = [indices(board, stone) for stone in stones], board.to_diagram().splitlines()
    draw = partial(svg_board, triangles=marked, window=window, symbols="")
    (down, across), strings = window, board.strings()
    shown = {"PASS", *(vertex_of(board, point_of(board, p)) for p in product(down, across))}
    return {
        "name": tree.name,
        "task": _task(found) if is_ours else f"{player_name(board.to_play)} to play.",
        "comment": "\n".join(text for node in nodes[-1:] for text in node.get("C")),
        "difficulty": found.difficulty,
        "printed": draw(rows, labels=labels, last=last_stone(board)),
        "outcome": _outcome(found),
        "certainty": wording.certainty(found),
        "is_ours": is_ours,
        "answers": [_answer(board, line, draw) for line in _printed_lines(first)],
        "data": {
            "grid": grid_data(*board.size),
            "window": {
                "top": down.start,
                "bottom": down.stop,
                "left": across.start,
                "right": across.stop,
            },
            "stones": {c: [p for s in strings if s.colour == c for p in s.stones] for c in "bw"},
            "turn": found.to_play,
            "labels": named,
            "marked": stones,
            "last": [move for _, move in board.moves[-1:] if move != "PASS"],
            "isOneMove": found.points is not None and not keys,
            "estimated": found.certainty == "estimated" and is_ours,
            **_choices(board, first, shown),
        },
    }


def _is_drill(found: Solution) -> bool:
    return found.goal == "points" and found.target == "named"


def _outcome(found: Solution) -> str:
    if _is_drill(found):
        return f"{listed([found.move, *found.also], 'or')}. In the game: {found.explanation}"
    return " ".join([wording.outcome(found), *wording.survivors(found)])


def _task(found: Solution) -> str:
    mover = player_name(found.to_play)
    if found.outcome == "loses" or found.move == "PASS":
        return f"{mover} to play. What happens to the marked stones?"
    if _is_drill(found):
        hint = ": the marked stones are at stake" if found.stones else ""
        return f"{mover} to play. Find a good move{hint}."
    if found.against:
        return f"{mover} to play in the race between the marked stones."
    return f"{mover} to {wording.task(found, 'the marked stones')}."


def _moves(variations: Iterable[Variation]) -> Iterator[str]:
    for one in variations:
        yield one.move
        yield from _moves(one.variations)


def _choices(board: Board, last: Variation, shown: set[str]) -> dict[str, Any]:
    return {
        "next": [_step(board, one, shown) for one in last.variations],
        "also": [move for move in last.also if move in shown],
        "complete": last.complete,
    }


def _step(board: Board, one: Variation, shown: set[str]) -> dict[str, Any]:
    after = board.copy()
    after.play(one.colour, one.move)
    near = [] if after.captures == board.captures else board.strings()
    return {
        "colour": one.colour,
        "name": f"{player_name(one.colour)} {one.move.replace('PASS', 'plays elsewhere')}",
        "point": one.move,
        "takes": [p for string in near for p in string.stones if not after[p]],
        "right": one.right,
        "comment": one.comment,
        **_choices(after, one, shown),
    }


def _printed_lines(tree: Variation) -> Iterator[list[Variation]]:
    """The solutions, the other defences to the first, and the wrong moves."""

    def main_line(*line: Variation) -> list[Variation]:
        return main_line(*line, line[-1].variations[0]) if line[-1].variations else [*line]

    right = [one for one in tree.variations if one.right and not one.delays]
    yield from map(main_line, right[:_MOST_DIAGRAMS])
    for key in right[:1]:
        defences = [one for one in key.variations[1:] if not one.delays]
        yield from (main_line(key, one) for one in defences[: _MOST_DIAGRAMS - 1])
    yield from map(main_line, [one for one in tree.variations if not one.right][:_MOST_DIAGRAMS])


def _answer(board: Board, line: list[Variation], draw: Callable[..., str]) -> dict[str, Any]:
    rows, labels, note = numbered(board, board.to_play, [one.move for one in line])
    return {
        "diagram": draw(rows, labels=labels),
        "note": note,
        "comment": line[-1].comment or ("Correct." if line[-1].right else "Wrong."),
        "right": line[-1].right,
    }
