"""`lz-analyze`: Leela Zero's stream of candidate moves, which Sabaki and Lizzie draw."""

import threading
from collections.abc import Iterator

from goeval._core.board import StopFlag
from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, parse_colour
from goeval.gtp.command import Commands
from goeval.gtp.fight import Candidate, rank_moves
from goeval.gtp.game import Game
from goeval.gtp.protocol import Stream, whole_number

commands = Commands()

_DEFAULT_CENTISECONDS = 10
_MOST_MOVES = 10


@commands.add("lz-analyze", "goeval-lz-analyze")
def lz_analyze(game: Game, *colour_and_centiseconds: str) -> Stream:
    words = [word for word in colour_and_centiseconds if word != "interval"]
    colour = parse_colour(words.pop(0)) if words and words[0].isalpha() else game.board.to_play
    if len(words) > 1:
        raise GoevalError("syntax error: use lz-analyze [COLOUR] CENTISECONDS")
    centiseconds = (whole_number(words[0]) if words else 0) or _DEFAULT_CENTISECONDS
    analysis = _Analysis(game.board.copy(), colour, game.limits.table_mb)
    return Stream(analysis.reports(centiseconds / 100), analysis.stop)


class _Analysis:
    """Reads in a thread of its own, so that reports keep coming during a long search."""

    def __init__(self, board: Board, colour: Colour, table_mb: int) -> None:
        self._flag = StopFlag()
        self._rankings = rank_moves(board, colour, self._flag, table_mb)
        self._latest: list[Candidate] = []
        self._has_begun, self._is_over = threading.Event(), threading.Event()

    def reports(self, seconds: float) -> Iterator[str]:
        from concurrent.futures import ThreadPoolExecutor  # too slow for start-up

        with ThreadPoolExecutor(1) as pool:
            reading = pool.submit(self._read)
            try:
                self._has_begun.wait()
                while not self._is_over.is_set():
                    yield " ".join(map(_info, self._latest[:_MOST_MOVES]))
                    self._is_over.wait(seconds)
            finally:
                self.stop()
            reading.result()

    def stop(self) -> None:
        self._flag.set()
        self._is_over.set()
        self._has_begun.set()

    def _read(self) -> None:
        try:
            for ranking in self._rankings:
                self._latest = ranking
                self._has_begun.set()
        except Exception:
            self.stop()
            raise


def _info(reading: Candidate) -> str:
    line = [move.replace("PASS", "pass") for move in reading.line]
    return (
        f"info move {line[0]} visits {min(reading.nodes, 10**8)} "  # Lizzie adds these as int32
        f"winrate {reading.outcome} pv {' '.join(line)}"
    )
