"""`kata-analyze` and `lz-analyze`: the search as a stream, which Sabaki and Lizzie draw."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import product
from typing import TYPE_CHECKING

from goeval._core.board import point_of
from goeval.errors import GoevalError
from goeval.go.board import Board, before_its_moves, parse_colour, rectangle, vertices
from goeval.go.budget import Budget
from goeval.gtp import playing
from goeval.gtp.command import Commands
from goeval.gtp.game import Game
from goeval.gtp.protocol import Stream, whole_number

if TYPE_CHECKING:
    from goeval.estimate.search import Candidate, Search

commands = Commands()

_DEFAULT_SECONDS = 0.1
_COUNTS = {"interval": 1, "minmoves": 1, "maxmoves": 1, "avoid": 3, "allow": 3}  # of words after
_FLAGS = ["ownership", "movesOwnership", "rootInfo", "noResultValue"]  # KataGo's: true or false
# Clients send these to any engine that speaks KataGo's dialect, and do without the answers.
_FLAGS += ["ownershipStdev", "movesOwnershipStdev", "pvVisits", "pvEdgeVisits"]
_FIRST_REPORT = 0.1  # seconds, at most
_WAIT = 100_000  # nodes, the most that are used before the stream starts


class AnalysisRequest:
    """The arguments that Leela Zero and KataGo share: [COLOUR] [CENTISECONDS], then options."""

    def __init__(self, words: Sequence[str], board: Board, is_kata: bool) -> None:
        rest, counts = list(words), _COUNTS | dict.fromkeys(_FLAGS if is_kata else (), 1)
        has_colour = rest and rest[0].isalpha() and rest[0] not in counts
        self.colour = parse_colour(rest.pop(0)) if has_colour else board.to_play
        self.is_kata, self.flags = is_kata, set[str]()  # those given as true
        self.avoided, self.allowed = list[str](), list[str]()  # if any are allowed, no others are
        numbers: dict[str, int] = {}
        if rest and not rest[0].isalpha():
            rest.insert(0, "interval")
        while rest:
            if (name := rest.pop(0)) not in counts or len(rest) < counts[name]:
                raise GoevalError(f"syntax error: {name!r:.40} is no option, or lacks its values")
            values, rest = rest[: counts[name]], rest[counts[name] :]
            if name in _COUNTS:
                numbers[name] = whole_number(values[-1])
            elif values == ["true"]:
                self.flags.add(name)
            elif values != ["false"]:
                raise GoevalError(f"syntax error: {name} takes true or false")
            if name in ("avoid", "allow"):
                # The number says for how many plies it holds. Only the first is restricted here.
                moves = _vertices(board, values[1])
                if parse_colour(values[0]) == self.colour and numbers[name]:
                    (self.allowed if name == "allow" else self.avoided).extend(moves)
        self.seconds = numbers.get("interval", 0) / 100 or _DEFAULT_SECONDS  # between reports
        self.fewest_moves = numbers.get("minmoves") or 1
        self.most_moves = max(numbers["maxmoves"], 1) if "maxmoves" in numbers else None

    def permits(self, vertex: str) -> bool:
        return vertex not in self.avoided and (not self.allowed or vertex in self.allowed)


def _vertices(board: Board, text: str) -> list[str]:
    """Of a list such as C4,D4:F6,pass."""
    words = text.lower().split(",")
    points = (p for w in words if w not in ("", "pass", "resign") for p in rectangle(board, w))
    return [*vertices(board, (point_of(board, p) for p in points)), *["PASS"] * ("pass" in words)]


def _analyze(dialect: str, game: Game, *word: str) -> Stream:
    request = AnalysisRequest(word, game.board, dialect == "kata")
    board, fight = game.board.copy(), None
    board.to_play = request.colour
    if not request.is_kata and _is_set_up(board):
        from goeval.tsumego.study import study_of  # the solver is not needed at start-up

        with suppress(GoevalError):  # there is nothing to solve
            study = study_of(board, game.limits.anew().at_most(_WAIT), context=game.context)
            fight = study.search if study.search.stake else None
    budget = game.limits.anew().at_most(_WAIT)
    search = fight or playing.new_player(game, request.colour, budget).search
    _restrict(search, request)
    endless, is_stopped = Budget(1e9, threads=game.limits.threads), threading.Event()

    def search_until(due: float) -> None:
        search.run(endless, until=lambda: is_stopped.is_set() or time.monotonic() > due)

    def reports() -> Iterator[str]:
        search.run(endless, search.visits + 1)
        search_until(time.monotonic() + min(request.seconds, _FIRST_REPORT))
        while not is_stopped.is_set():
            yield _report(search, request)
            due = time.monotonic() + request.seconds
            search_until(due)
            is_stopped.wait(due - time.monotonic())

    return Stream(reports(), is_stopped.set)


def _genmove_analyze(dialect: str, game: Game, *word: str) -> Stream:
    request = AnalysisRequest(word, game.board, dialect == "kata")
    turn = playing.Turn(game, request.colour)
    _restrict(search := turn.player.search, request)

    def reports() -> Iterator[str]:
        while not turn.player.think(request.seconds):
            yield _report(search, request)
        yield _report(search, request)
        yield f"play {turn.play()}"

    return Stream(reports(), lambda: None)


for _dialect, _handler in product(("kata", "lz"), (_analyze, _genmove_analyze)):
    _name = f"{_dialect}-{_handler.__name__[1:]}"
    commands.add(_name, f"goeval-{_name}")(partial(_handler, _dialect))


def _is_set_up(board: Board) -> bool:
    """Were White's first stones placed together, as a client places those of a problem?"""
    start, colours = before_its_moves(board), "".join(colour for colour, _ in board.moves)
    return "O" in start.to_diagram() or colours.lstrip("b").startswith("ww")


def _restrict(search: Search, request: AnalysisRequest) -> None:
    """To the moves that the client permits. Each that it names gets a visit."""
    priors = {move: prior for move, prior in search.priors().items() if request.permits(move)}
    if request.allowed or not priors:
        priors = _permitted(search, request) or {"PASS": 1.0}
    total = sum(priors.values()) or 1.0
    search.restrict({move: prior / total for move, prior in priors.items()})
    for move in priors.keys() & request.allowed:
        search.visit(move)


def _permitted(search: Search, request: AnalysisRequest) -> dict[str, float]:
    """Every such move, with its chance by the policy, the likeliest first."""
    from goeval.estimate.inputs import move_names  # NumPy is too slow for start-up
    from goeval.play.player import legal_moves

    is_legal = legal_moves(search.board)
    pairs = zip(search.estimate.policy.tolist(), move_names(search.board.size), strict=True)
    return {m: p for p, m in sorted(pairs, reverse=True) if request.permits(m) and is_legal(m)}


def _listed(search: Search, request: AnalysisRequest) -> list[Candidate]:
    """The visited moves, and as many more as are asked for. Values are the side to play's."""
    from goeval.estimate.search import Candidate  # NumPy is too slow for start-up

    moves = {found.move: found for found in search.candidates()}
    if len(moves) < request.fewest_moves:
        for move, prior in _permitted(search, request).items():
            moves.setdefault(move, Candidate(move, search.lead, search.winrate, 0, prior, (move,)))
    listed = [m for k, m in enumerate(moves.values()) if m.visits or k < request.fewest_moves]
    if request.colour == "w":
        listed = [replace(m, lead=-m.lead, winrate=1 - m.winrate) for m in listed]
    return listed[: request.most_moves]


def _report(search: Search, request: AnalysisRequest) -> str:
    sign = 1 if request.colour == "b" else -1

    def outlook(winrate: float, lead: float) -> str:
        return (
            f"winrate {winrate:.4f} scoreMean {lead:z.2f} "
            f"scoreStdev {search.estimate.deviation:.2f} scoreLead {lead:z.2f}"
        )

    def owners(*line: str) -> str:
        return " ".join(f"{sign * each:z.3f}" for each in search.ownership(*line).ravel().tolist())

    parts = []
    for order, found in enumerate(_listed(search, request)):
        parts.append(f"info move {found.move} visits {found.visits}")
        if request.is_kata:
            parts.append(outlook(found.winrate, found.lead))
            parts += ["noResultValue 0"] * ("noResultValue" in request.flags)
            parts.append(f"prior {found.prior:.4f} lcb {_lower_bound(found):.4f}")
        else:
            parts.append(f"winrate {round(1e4 * found.winrate)}")
        parts.append(f"order {order} pv {' '.join(found.line)}")
        if "movesOwnership" in request.flags:
            parts.append(f"movesOwnership {owners(found.move) if found.visits else owners()}")
    if "rootInfo" in request.flags:
        winrate = search.winrate if sign > 0 else 1 - search.winrate
        parts.append(f"rootInfo visits {search.visits} {outlook(winrate, sign * search.lead)}")
    if "ownership" in request.flags:
        parts.append(f"ownership {owners()}")
    return " ".join(parts).replace("PASS", "pass")


def _lower_bound(found: Candidate) -> float:
    """Of the win rate: one standard error less, as if each visit were a game."""
    variance = max(found.winrate * (1 - found.winrate), 0) / (found.visits + 1)
    return max(found.winrate - math.sqrt(variance), 0)
