"""`goeval score`."""

import textwrap
from collections.abc import Iterable
from dataclasses import asdict, dataclass

from goeval.cli import options
from goeval.cli.inputs import Position, open_records
from goeval.cli.options import option
from goeval.cli.running import Estimating, Report, Worker
from goeval.drawing.text import text_board
from goeval.go.board import Board, indices, player_name
from goeval.go.budget import Budget
from goeval.records.messages import printable
from goeval.records.record import Record
from goeval.records.results import recorded_lead
from goeval.rules import Terms, parse_rules
from goeval.status.scoring import Score, score

_MOST_LISTED = 24  # points; the picture shows them all


@dataclass
class Command(Estimating[Report]):
    """Count games: dead stones, seki and the result. Exits with 2 if any could not be read."""

    game: int | None = options.GAME
    variation: int | None = options.VARIATION
    move: int | None = options.MOVE
    rules: str | None = option(
        "NAME", "Such as chinese, japanese, aga, nz, ing or area; else the record's."
    )
    komi: float | None = option("K", "Instead of the record's.")
    time: float | None = options.TIME
    nodes: int | None = options.NODES

    def work(self, record: Record, worker: Worker) -> Report:
        position = Position(record, self.move)
        asked = {name: getattr(self, name) for name in ("move", "rules", "komi", "time", "nodes")}
        found = score(record, estimator=worker["estimator"], **asked)
        if self.as_json:
            return {"name": record._name} | position.to_json() | asdict(found)
        return _text(position, found, record.terms.overruled(self._rules, self.komi))

    def report(self) -> None:
        Budget(self.time, self.nodes)  # a bad option is refused once, and not for each game
        self._rules = None if self.rules is None else parse_rules(self.rules)
        for report in self.each("scoring", open_records(self.files, self.game, self.variation)):
            self.show(report)


def _text(position: Position, found: Score, terms: Terms) -> str:
    board = position.board
    marks = {"?": found.unsettled if found.counted else (), "s": found.seki, "*": found.dead}
    labels = {indices(board, point): mark for mark, points in marks.items() for point in points}
    rows = [list(row) for row in board.to_diagram().splitlines()]
    for symbol, points in zip("xo", found.territory.values(), strict=True):
        for row, column in (indices(board, p) for p in points if found.counted and not board[p]):
            rows[row][column] = symbol
    lines = [
        *_stones_lines("Dead (*)", board, found.dead),
        *_stones_lines("In seki (s)", board, found.seki),
        *(_count_lines(found, terms) if found.counted else []),
        *found.inferred,
        *_result_lines(position, found, terms),
    ]
    return "\n\n".join(
        [
            position.describe(),
            text_board(["".join(row) for row in rows], labels),
            "\n".join(textwrap.fill(line, 100, subsequent_indent="  ") for line in lines),
        ]
    )


def _stones_lines(title: str, board: Board, stones: tuple[str, ...]) -> Iterable[str]:
    for colour in "b", "w":
        if own := [stone for stone in stones if board[stone] == colour]:
            yield f"{title}: {player_name(colour)} {' '.join(own)}"


def _count_lines(found: Score, terms: Terms) -> Iterable[str]:
    noun = "prisoner" if terms.rules.counts_territory else "stone"
    for colour, points in found.points.items():
        territory = len(found.territory[colour])
        line = f"{player_name(colour)}: {territory} territory + {points - territory} {noun}"
        line += "" if points - territory == 1 else "s"
        given = {"komi": found.komi, "for the handicap": found.compensation}
        others = {f"for the {name}": size for name, size in found.extras[colour].items()}
        others = given | others if colour == "w" else others
        for name, size in others.items():
            line += f" {'+' if size > 0 else '-'} {abs(size):g} {name}" if size else ""
        yield f"{line} = {points + sum(others.values()):g}"


def _result_lines(position: Position, found: Score, terms: Terms) -> Iterable[str]:
    if not found.counted:
        yield f"Estimate: {found.result} by {terms.rules}. Too much is open for a count."
    else:
        yield f"Result: {found.result} by {terms.rules}."
    if not found.finished:
        listed, more = found.unsettled[:_MOST_LISTED], len(found.unsettled) - _MOST_LISTED
        where = " ".join(listed) + (f" and {more} more points" if more > 0 else "")
        yield f"Unfinished{' (?)' * found.counted}: {where}"
    if found.recorded and position.move == len(position.record.moves):
        yield f"Recorded: {printable(found.recorded)}{_comparison(found.lead, terms.result)}."


def _comparison(lead: float, result: str | None) -> str:
    if (recorded := recorded_lead(result)) is None:
        return ", without a count" if result else ""
    if recorded == lead:
        return ", the same"
    winner = "" if recorded * lead > 0 else ", with another winner"
    return f", which differs by {abs(recorded - lead):g}{winner}"
