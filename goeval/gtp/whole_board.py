"""`kata-analyze` and `kata-genmove_analyze`: KataGo's stream of the whole board's best moves."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING

from goeval.gtp import playing
from goeval.gtp.analyze_args import AnalysisRequest, parse_analysis
from goeval.gtp.command import Commands
from goeval.gtp.game import Game
from goeval.gtp.protocol import Stream

if TYPE_CHECKING:
    from goeval.estimate.mcts import MoveInfo
    from goeval.status.player import Player

commands = Commands()

# Clients send the last four to any engine that speaks this dialect, and do without the answers.
_FLAGS = ("ownership", "rootInfo", "ownershipStdev", "movesOwnership", "pvVisits", "pvEdgeVisits")
_MOST_VISITS = 50_000  # the tree is then some 100 MB


@commands.add("kata-analyze", "goeval-kata-analyze")
def kata_analyze(game: Game, *word: str) -> Stream:
    request, is_stopped = parse_analysis(word, game.board, _FLAGS), threading.Event()
    player = playing.new_player(game, request.colour, game.limits.budget(), request.permits)

    def reports() -> Iterator[str]:
        player.search.visit()
        while not is_stopped.is_set():
            yield _report(player, request)
            due = time.monotonic() + request.seconds
            while player.search.visits < _MOST_VISITS and not is_stopped.is_set():
                player.search.visit()
                if time.monotonic() >= due:
                    break
            is_stopped.wait(due - time.monotonic())

    return Stream(reports(), is_stopped.set)


@commands.add("kata-genmove_analyze")
def kata_genmove_analyze(game: Game, *word: str) -> Stream:
    request, started = parse_analysis(word, game.board, _FLAGS), time.monotonic()
    budget = playing.move_budget(game, request.colour)
    player = playing.new_player(game, request.colour, budget, request.permits)

    def reports() -> Iterator[str]:
        while not player.think(request.seconds):
            yield _report(player, request)
        yield _report(player, request)
        move = playing.choice_of(game, player)
        yield f"play {playing.make_move(game, request.colour, move, started)}"

    return Stream(reports(), lambda: None)


@commands.add("goeval-kata-genmove_analyze")
def genmove_analyze_at_once(game: Game, *word: str) -> Stream:
    """The hook tells its backend of the move as soon as this returns."""
    return Stream(iter([*kata_genmove_analyze(game, *word).lines]), lambda: None)


def _report(player: Player, request: AnalysisRequest) -> str:
    """Everything is for the side to move, as KataGo has it by default."""
    ranking = player.search.ranking()[: request.most_moves]
    deviation = player.assessment.estimate.deviation
    parts = []
    for order, info in enumerate(ranking):
        line = [move.replace("PASS", "pass") for move in info.line]
        parts.append(
            f"info move {line[0]} visits {max(info.visits, 1)} {_outlook(info, deviation)} "
            f"prior {info.prior:.4f} lcb {info.winrate:.4f} order {order} pv {' '.join(line)}"
        )
    if "rootInfo" in request.flags:
        parts.append(f"rootInfo visits {player.search.visits} {_outlook(ranking[0], deviation)}")
    if "ownership" in request.flags:
        owners = player.assessment.ownership.ravel() * (1 if request.colour == "b" else -1)
        parts.append("ownership " + " ".join(f"{owner:z.3f}" for owner in owners.tolist()))
    return " ".join(parts)


def _outlook(info: MoveInfo, deviation: float) -> str:
    return (
        f"winrate {info.winrate:.4f} scoreMean {info.lead:z.2f} scoreStdev {deviation:.2f} "
        f"scoreLead {info.lead:z.2f}"
    )
