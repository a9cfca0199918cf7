"""The options that choose a position of a record, and the loading that goes with them."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import typer

from goeval._core.board import StopFlag
from goeval.cli.streams import say
from goeval.errors import GoevalError
from goeval.go.board import Board, player_name
from goeval.go.threads import in_threads
from goeval.records.finding import files_under
from goeval.records.loading import Source, Variation, load_each, load_game
from goeval.records.messages import naming_errors
from goeval.records.record import Record

Done = TypeVar("Done")

FileArgument = Annotated[
    str, typer.Argument(metavar="FILE", help="A game record, or - for standard input.")
]
FilesArgument = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...", help="Records, folders, zip or tar archives, or - for standard input."
    ),
]
GameOption = Annotated[
    int | None, typer.Option("--game", metavar="K", help="Which game of a collection, from 1.")
]
VariationOption = Annotated[
    int | None,
    typer.Option(
        "--variation", metavar="K", help="Which line, in file order from 1; else the game's own."
    ),
]
MoveOption = Annotated[
    int | None,
    typer.Option("--move", metavar="N", help="The position after move N; 0 is the start."),
]
ToPlayOption = Annotated[
    str | None, typer.Option("--to-play", metavar="b|w", help="Who moves first.")
]
TimeOption = Annotated[
    float | None,
    typer.Option("--time", metavar="S", help="Seconds to read for: 1, unless --nodes is given."),
]
NodesOption = Annotated[
    int | None,
    typer.Option("--nodes", metavar="N", help="Positions to read. Alone, it makes results repeat."),
]
KatagoOption = Annotated[
    str | None,
    typer.Option("--katago", metavar="MODEL", help="Estimate with KataGo and this network."),
]
EstimatorOption = Annotated[
    str | None,
    typer.Option("--estimator", metavar="NAME", help="Estimate with a plugin, or module:name."),
]
ColourOption = Annotated[
    str | None, typer.Option("--colour", "--color", metavar="b|w", help="Only this side.")
]
PlayerOption = Annotated[
    str | None, typer.Option("--player", metavar="NAME", help="Only this player's moves.")
]
RankOption = Annotated[
    str | None, typer.Option("--rank", metavar="10k", help="The player's; else it is estimated.")
]
EffortOption = Annotated[
    float, typer.Option("--effort", metavar="X", help="Read X times as much, from 0.1 to 1000.")
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]


def open_record(file: str, game: int | None = None, variation: int | None = None) -> Record:
    number, advice = _choice(game)
    return load_game(_source(file), number, variation, advice)


def open_records(
    files: Iterable[str],
    game: int | None = None,
    variation: Variation = None,
    *,
    every_game: bool = False,
) -> Iterator[Record | GoevalError]:
    """As `open_record` for each file under these paths, or with `every_game` unless one is chosen.

    What cannot be read comes as its error, so that it does not stop the rest.
    """
    number, advice = _choice(game)
    for file in files:
        yield from load_each(_source(file), game if every_game else number, variation, advice)


def games_of(
    player: str | None, records: Iterable[Record | GoevalError]
) -> Iterable[Record | GoevalError]:
    """Without other people's games. A name that matches none is refused before any work."""
    if player is None:
        return records
    from goeval.review.level import colour_played, no_such_player  # too slow for every command

    found = list(records)
    games = [each for each in found if isinstance(each, Record)]
    if games and not any(colour_played(game, player) for game in games):
        raise no_such_player(player, games)
    return [each for each in found if isinstance(each, GoevalError) or colour_played(each, player)]


class _Attempts:
    failures = 0

    def __call__(
        self,
        records: Iterable[Record | GoevalError],
        work: Callable[[Record], Done],
        threads: int = 1,
        stop: StopFlag | None = None,
    ) -> Iterator[tuple[Record, Done]]:
        def attempt(record: Record | GoevalError) -> tuple[Record, Done] | GoevalError:
            try:
                return record if isinstance(record, GoevalError) else (record, work(record))
            except GoevalError as error:
                return error

        for outcome in in_threads(attempt, records, threads, stop or StopFlag()):
            if isinstance(outcome, GoevalError):
                say(str(outcome))
                self.failures += 1
            else:
                print_warnings(outcome[0])
                yield outcome


@contextmanager
def going_on() -> Iterator[_Attempts]:
    """Yields `each(records, work)`, which gives each record with its result.

    A record that fails gets one line, and the rest go on. The exit status is then 2.
    """
    yield (each := _Attempts())
    if each.failures:
        raise typer.Exit(2)


def input_files(files: Iterable[str]) -> list[str]:
    """What an output must not be written over."""
    return [path for file in files for path in files_under(file)]


def _source(file: str) -> Source:
    return sys.stdin.buffer if file == "-" else file


def _choice(game: int | None) -> tuple[int, str | None]:
    return (1, "choose with --game K") if game is None else (game, None)


def print_warnings(record: Record) -> None:
    """Call this once nothing more can be refused, so that a refusal stays one line."""
    for warning in record.warnings:
        say(f"{record._name}: warning: {warning}")


@dataclass(frozen=True, slots=True)
class Position:
    record: Record
    move: int
    board: Board

    @classmethod
    def of(cls, record: Record, move: int | None, to_play: str | None = None) -> "Position":
        """After `move`, or at the end of the line."""
        board = record.board(move)
        if to_play is not None:
            with naming_errors(record._name):
                board.to_play = to_play
        return cls(record, len(record.moves) if move is None else move, board)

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
