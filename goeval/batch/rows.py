"""What a worker does: from a chunk of games to finished rows."""

from dataclasses import astuple, dataclass, field
from functools import cache

import goeval
from goeval._core import board as core
from goeval._core.entropy import string_entropy
from goeval.batch import formats
from goeval.batch.formats import Block, Columns, Row
from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.go.board import Board, opponent
from goeval.go.budget import Budget
from goeval.records.finding import Entry, Found
from goeval.records.messages import naming_errors
from goeval.records.points import Size, board_points
from goeval.records.record import Record, warnings_of
from goeval.rules import Terms

Chunk = tuple[list[Found], str]  # with a digest of all the games up to its end

_NODES = 5_000  # of reading for each position; a time limit would not repeat


@dataclass(frozen=True, slots=True)
class Settings:
    """All that decides the rows, apart from the games."""

    suffix: str
    variant: str
    every: int | None  # None for the last position alone
    version: str = goeval.__version__
    groups: bool = False
    per_move: bool = False  # a row for each move, in place of those of strings

    @property
    def columns(self) -> Columns:
        if self.per_move:
            return formats.MOVE_COLUMNS
        return formats.COLUMNS | (formats.GROUP_COLUMNS if self.groups else {})


@dataclass(slots=True)
class Outcome:
    digest: str = ""  # its chunk's
    data: bytes = b""
    games: int = 0
    rows: int = 0
    warnings: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)


def work(chunk: Chunk, settings: Settings) -> Outcome:
    if settings.version != goeval.__version__:
        raise GoevalError(f"a worker has goeval {goeval.__version__}, not {settings.version}")
    outcome, blocks = Outcome(chunk[1]), list[Block]()
    for entry in chunk[0]:
        try:
            if isinstance(entry, GoevalError):
                raise entry
            record = entry.record()
            with naming_errors(record._name):
                blocks += _blocks(entry, record, settings)
        except GoevalError as error:
            outcome.skipped.append(str(error))
        else:
            outcome.games += 1
            outcome.warnings += warnings_of(record)
    outcome.rows = sum(len(rows) for _, rows in blocks)
    outcome.data = formats.ENCODERS[settings.suffix](blocks, settings.columns)
    return outcome


def _blocks(entry: Entry, record: Record, settings: Settings) -> list[Block]:
    if (line := record._line).fault:
        raise GoevalError(line.fault)
    origin, ranks = (formats.SCHEMA_VERSION, entry.file, entry.number), record.ranks
    game = (*origin, *record.size, *record.players.values(), record.komi, record.result)
    if settings.per_move:
        moves = goeval.review_game(record).per_move
        return [
            ((*game, *astuple(m), ranks[m.colour], ranks[opponent(m.colour)]), [()]) for m in moves
        ]
    boards = line.boards(settings.every) if settings.every else [(len(line.moves), record.board())]
    return [
        ((*game, move, board.to_play, settings.variant), _strings(board, record, settings))
        for move, board in boards
    ]


@cache
def _vertex_names(size: Size) -> dict[int, str]:
    board = Board(*size)
    return {point: core.vertex_of(board, point) for point in board_points(size).values()}


def _strings(board: Board, record: Record, settings: Settings) -> list[Row]:
    """Straight from the core: `board.strings()` would spend most of the time naming liberties."""
    names = _vertex_names(board.size)
    groups = _group_cells(board, record.terms) if settings.groups else {}
    rows = []
    for head in core.heads(board):
        stones, liberties, _ = core.string_at(board, head)
        stone, listed = names[head], " ".join([names[stone] for stone in stones])
        entropy = string_entropy(board, stone, settings.variant)
        row = board[stone], listed, len(stones), len(liberties), *entropy, *groups.get(stone, ())
        rows.append(row)
    return rows


def _group_cells(board: Board, terms: Terms) -> dict[str, Row]:
    from goeval.status.groups import assess  # entropy alone has no use for the network

    seen = assess(board, Context.of(terms), Budget(nodes=_NODES), symmetries=2)
    return {
        stone: (group.stones[0], group.status, seen.survival[stone])
        for group in seen.groups
        for stone in group.stones
    }
