"""What the page is told of a game, a position and the whole board."""

from pathlib import PurePath
from typing import Any

from goeval.drawing.pages import grid_data, render_part
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board
from goeval.go.budget import Budget
from goeval.records.record import Record
from goeval.records.tree import Node
from goeval.review.strings import facts
from goeval.rules import Rules
from goeval.server.asking import Verdict
from goeval.server.book import Book
from goeval.server.study import Study
from goeval.status.groups import assess
from goeval.status.scoring import score_board
from goeval.words.statuses import status_words

View = dict[str, Any]

_MOST_VARIATIONS = 100
_MARKS = {"TR": "triangle", "SQ": "square", "CR": "circle", "MA": "cross", "LB": "label"}


def game_view(book: Book) -> View:
    study, record = book.study, book.study.record
    name = PurePath(record._name).name
    return {
        "id": study.id,
        "name": name,
        "stem": PurePath(book.games[0].file).stem,
        "number": book.number,
        "count": len(book.places),
        "isSaved": book.is_saved,
        "grid": grid_data(*record.size),
        "heading": render_part("review/parts.html", "heading", record, name),
        "warnings": render_part("review/parts.html", "warnings", record),
        "node": study.number(study.current),
        "sparring": book.sparring.view() if book.sparring else None,
    }


def position_view(study: Study, node: Node) -> View:
    board = study.board(node)
    study.visit(node)
    path, line, in_game = study.path(node), study.line(node), study.in_game(node)
    moves = [move for each in path if (move := study.move(each))]
    following, marks = study.next(node), node.marks(board).items()
    return {
        "node": study.number(node),
        "previous": study.number(path[-2]) if path[1:] else None,
        "next": study.number(following) if following else None,
        "inGame": study.number(in_game),
        "base": study.number(study.base(node)),
        "line": [*map(study.number, line)],
        "move": len(moves),
        "last": study.move(node),
        "tried": moves[len(moves) - study.tried(node) :],
        "turn": board.to_play,
        "strings": [facts(board, string) for string in board.strings()],
        "variations": [
            {"node": study.number(child), "move": study.move(child)}
            for child in node.children[:_MOST_VARIATIONS]
        ],
        "comment": "\n".join(node.get("C")),
        "marks": {p: {_MARKS[name]: text or True} for p, (name, text) in marks if name in _MARKS},
        "canTakeBack": study.can_take_back(node),
    }


def overview(board: Board, context: Context, budget: Budget) -> View:
    seen = assess(board, context, budget)
    in_danger = [group for group in seen.groups if group.status != "alive"]
    in_danger.sort(key=lambda group: (group.status == "dead", -len(group.stones)))
    return {
        "lead": round(seen.lead, 1),
        "ownership": [round(owner, 2) for owner in seen.ownership.ravel().tolist()],
        "groups": [
            {
                "colour": group.colour,
                "stones": group.stones,
                "status": status_words(
                    group.status, group.certainty, group.survival, board.to_play
                )._asdict(),
            }
            for group in seen.groups
        ],
        "html": render_part("server/parts.html", "in_danger", in_danger),
    }


def verdict_view(found: Verdict) -> View:
    return {
        "stones": found.stones,
        "fate": found.fate,
        "isProved": found.certainty != "estimated",
        "lines": {side.colour: side.moves for side in found.sides},
        "html": render_part("server/parts.html", "verdict", found),
    }


def score_view(
    record: Record, board: Board, rules: Rules | None, estimator: Estimator | None, budget: Budget
) -> View:
    terms = record.terms.overruled(rules)
    found = score_board(board, terms, estimator, budget)
    return {
        "dead": found.dead,
        "seki": found.seki,
        "unsettled": found.unsettled,
        "territory": found.territory if found.counted else None,
        "html": render_part("server/parts.html", "score", found, terms, record.result),
    }
