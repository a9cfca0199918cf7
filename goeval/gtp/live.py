"""`lz-analyze`: Leela Zero's stream of candidate moves, which Sabaki and Lizzie draw."""

import threading
from collections.abc import Iterator
from itertools import count

from goeval._core.board import StopFlag
from goeval.gtp import playing
from goeval.gtp.analyze_args import AnalysisRequest, parse_analysis
from goeval.gtp.command import Commands
from goeval.gtp.fight import Candidate, rank_moves
from goeval.gtp.game import Game
from goeval.gtp.protocol import Stream

commands = Commands()

# Clients rank, colour and average moves by their visits, so visits stand for rank, not for work.
_FIRST_VISITS = 10_000  # of all moves in the first report
_FEWEST_VISITS = 10  # Sabaki labels no move with fewer
_MOST_MOVES = 20


@commands.add("lz-analyze", "goeval-lz-analyze")
def lz_analyze(game: Game, *word: str) -> Stream:
    analysis = _Analysis(game, parse_analysis(word, game.board))
    return Stream(analysis.reports(), analysis.stop)


@commands.add("lz-genmove_analyze", "goeval-lz-genmove_analyze")
def lz_genmove_analyze(game: Game, *word: str) -> Stream:
    request = parse_analysis(word, game.board)
    ranking = next(_rankings(game, request, StopFlag()))
    move = playing.genmove(game, request.colour)
    if move != "resign" and not request.permits(move.upper()):
        game.board.undo()
        move = _spelt(ranking[0].line[0])
        game.board.play(request.colour, move)
    return Stream(iter([_report(ranking, 0), f"play {move}"]), lambda: None)


def _rankings(game: Game, request: AnalysisRequest, stop: StopFlag) -> Iterator[list[Candidate]]:
    rounds = rank_moves(game.board.copy(), request, stop, game.limits.table_mb)
    return (ranking[: min(request.most_moves, _MOST_MOVES)] for ranking in rounds)


class _Analysis:
    """Reads in a thread of its own, so that reports keep coming during a long search."""

    def __init__(self, game: Game, request: AnalysisRequest) -> None:
        self._flag, self._seconds = StopFlag(), request.seconds
        self._rankings = _rankings(game, request, self._flag)
        self._latest: list[Candidate] = []
        self._has_begun, self._is_over = threading.Event(), threading.Event()

    def reports(self) -> Iterator[str]:
        from concurrent.futures import ThreadPoolExecutor  # too slow for start-up

        with ThreadPoolExecutor(1) as pool:
            reading = pool.submit(self._read)
            try:
                self._has_begun.wait()
                for number in count():
                    if self._is_over.is_set():
                        break
                    yield _report(self._latest, number)
                    self._is_over.wait(self._seconds)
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


def _report(ranking: list[Candidate], number: int) -> str:
    """Lizzie ignores a report whose visits have not grown."""
    visits = _visits([candidate.outcome for candidate in ranking], _FIRST_VISITS + number)
    return " ".join(
        f"info move {_spelt(candidate.line[0])} visits {visits[order]} "
        f"winrate {candidate.outcome} order {order} pv {' '.join(map(_spelt, candidate.line))}"
        for order, candidate in enumerate(ranking)
    )


def _visits(outcomes: list[int], total: int) -> list[int]:
    """Falling with rank. Moves with the best outcome get nearly all, so that it is the mean too."""
    best = outcomes.count(outcomes[0])
    lesser = [_FEWEST_VISITS + i for i in reversed(range(len(outcomes) - best))]
    share = (total - sum(lesser)) // sum(range(best + 1))
    others = [share * weight for weight in range(best - 1, 0, -1)] + lesser
    return [total - sum(others), *others]


def _spelt(vertex: str) -> str:
    return vertex.replace("PASS", "pass")
