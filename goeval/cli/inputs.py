"""The records and the position that a command's arguments choose."""

import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from goeval.errors import GoevalError
from goeval.files import check_output, output_format
from goeval.go.board import player_name
from goeval.records.finding import files_under
from goeval.records.loading import Source, Variation, choose, games_under, load_game, records_of
from goeval.records.record import Record

Loaded = Record | GoevalError  # what cannot be read comes as its error, so that the rest go on
_ADVICE = "choose with --game K"


def open_record(file: str, game: int | None, variation: int | None) -> Record:
    number, advice = (1, _ADVICE) if game is None else (game, None)
    return load_game(source_of(file), number, variation, advice)


def open_records(
    files: Iterable[str],
    game: int | None = None,
    variation: Variation = None,
    *,
    every_game: bool = True,
) -> Iterator[Loaded]:
    """Of each file under these paths: that game, or else every game or the first."""
    number, advice = (1, _ADVICE) if game is None and not every_game else (game, None)
    for path in files:
        found = games_under(source_of(path))
        for file, games in groupby(found, lambda each: str(getattr(each, "file", each))):
            for chosen in games if number is None else [choose(games, file, number, advice)]:
                yield from records_of(chosen, variation)


def games_of(player: str | None, records: Iterable[Loaded]) -> Iterable[Loaded]:
    """Without other people's games. A name that matches none is refused before any work."""
    if player is None:
        return records
    from goeval.review.level import colour_played, no_such_player  # too slow for every command

    found = list(records)
    games = [each for each in found if isinstance(each, Record)]
    if games and not any(colour_played(game, player) for game in games):
        raise no_such_player(player, games)
    return [each for each in found if isinstance(each, GoevalError) or colour_played(each, player)]


def checked_format(output: Path | None, files: Iterable[str], *suffixes: str) -> str:
    """Refuses an output before any work is spent on it. Without one, the suffix is empty."""
    if output is None:
        return ""
    check_output(output, (path for file in files for path in files_under(file)))
    return output_format(output, suffixes)


def source_of(file: str) -> Source:
    return sys.stdin.buffer if file == "-" else file


class Position:
    def __init__(self, record: Record, move: int | None, to_play: str | None = None) -> None:
        """After `move`, or at the end of the line."""
        self.record, self.board = record, record.board(move)
        self.move = len(record.moves) if move is None else move
        self.board.to_play = self.board.to_play if to_play is None else to_play

    def describe(self) -> str:
        """Such as "game.sgf: after move 12 of 80 (Black D4), White to play"."""
        moves = self.record.moves
        where = "the starting position"
        if self.move:
            colour, vertex = moves[self.move - 1]
            where = f"after move {self.move} of {len(moves)} ({player_name(colour)} {vertex})"
        if self.record.variations > 1:
            where += f", variation {self.record._variation} of {self.record.variations}"
        return f"{self.record._name}: {where}, {player_name(self.board.to_play)} to play"

    def to_json(self) -> dict[str, Any]:
        """The keys that every command's JSON has."""
        return {
            "size": list(self.record.size),
            "move": self.move,
            "variation": self.record._variation,
            "to_play": self.board.to_play,
            "komi": self.record.komi,
            "players": self.record.players,
            "warnings": self.record.warnings,
        }
