"""The page, and what it asks for. Only the event loop's thread touches the study."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from goeval._core.board import StopFlag
from goeval.drawing.pages import render
from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board, opponent
from goeval.go.budget import Budget
from goeval.play.ranks import STRONGEST, WEAKEST, parse_rank, rank_name
from goeval.records.tree import Node
from goeval.rules import parse_rules
from goeval.server import views
from goeval.server.asking import Verdict, reply
from goeval.server.book import Book
from goeval.server.requests import MOST_BYTES, MOST_SECONDS, Fields, body_of, uploaded_games
from goeval.server.reviewing import Reviewing
from goeval.server.sparring import Sparring
from goeval.server.study import Study
from goeval.server.views import View
from goeval.teaching.problem import Problem

T = TypeVar("T")


class Call(Fields):
    """A request about one position of the game that is open."""

    def __init__(self, request: Request, body: bytes, study: Study) -> None:
        super().__init__(body)
        if self.get("game", str) != study.id:
            raise HTTPException(409, "another game has been opened meanwhile: reload the page")
        self.request, self.study = request, study

    @property
    def node(self) -> Node:
        return self.study.node(self.get("node", int))

    def board(self) -> Board:
        board = self.study.board(self.node)
        board.to_play = self.colour("turn")
        return board


class Routes:
    def __init__(self, book: Book, estimator: Estimator | None) -> None:
        self.book, self._estimator = book, estimator
        self._reviewing: Reviewing | None = None
        self._readings: set[StopFlag] = set()
        self._is_closed = False
        posts: dict[str, Any] = {"open": self._open, "new": self._new, "new-game": self._new_game}
        for name in (name for name in dir(self) if name.startswith("post_")):  # each takes a `Call`
            posts[name[5:].replace("_", "-")] = partial(self._call, getattr(self, name))
        routes = [Route("/", self._page), Route("/game", partial(_json, self._game))]
        routes += (Route(f"/{n}", partial(_json, p), methods=["POST"]) for n, p in posts.items())
        self.app = Starlette(
            routes=routes, exception_handlers={GoevalError: _refuse, ClientDisconnect: _refuse}
        )

    @property
    def _context(self) -> Context:
        return Context.of(self.book.study.record.terms, self._estimator)

    def close(self) -> None:
        self._is_closed = True
        for stop in list(self._readings):
            stop.set()
        if reviewing := self._reviewing:
            reviewing.stop()

    async def _call(self, answer: Callable[[Call], Awaitable[View]], request: Request) -> View:
        return await answer(Call(request, await body_of(request), self.book.study))

    async def _read(
        self, call: Call, work: Callable[[Budget], T], parts: int = 1, threads: int = 1
    ) -> T:
        """On a thread, until the page hangs up: which it does on a new click, or a reload."""
        stop, seconds = StopFlag(), call.seconds() / parts
        self._readings.add(stop)
        hung_up = asyncio.ensure_future(call.request.receive())
        hung_up.add_done_callback(lambda _: stop.set())
        if self._is_closed:
            stop.set()
        try:
            found = await run_in_threadpool(work, Budget(seconds, stop=stop, threads=threads))
            if stop.is_set():
                raise GoevalError("the reading was stopped")
            return found
        finally:
            hung_up.cancel()
            self._readings.remove(stop)

    # The game

    async def _page(self, request: Request) -> Response:
        limits = {"mostMegabytes": MOST_BYTES >> 20, "mostSeconds": MOST_SECONDS}
        ranks = map(rank_name, range(WEAKEST, STRONGEST + 1))
        return HTMLResponse(render("server/page.html", data=limits, ranks=ranks))

    async def _game(self, request: Request) -> View:
        return views.game_view(self.book)

    async def _open(self, request: Request) -> View:
        """The name is a label, and tells the format. Nothing is opened by it."""
        name, body = request.query_params.get("name", "Pasted text")[:200], await body_of(request)
        return await self._begin(await run_in_threadpool(Book.read, uploaded_games(name, body)))

    async def _new(self, request: Request) -> View:
        fields = Fields(await body_of(request))
        size, komi = int(fields.number("size", 2, 25)), fields.number("komi", -20, 20)
        return await self._begin(Book.of(Study.blank(size, komi)))

    async def post_turn_to(self, call: Call) -> View:
        self.book.turn_to(int(call.number("number", 1, len(self.book.places))))
        return await self._begin(self.book)

    async def _begin(self, book: Book) -> View:
        self.book = book
        await self._replace_review(None)
        return views.game_view(book)

    async def post_save(self, call: Call) -> View:
        return {"sgf": self.book.save().decode(errors="replace")}

    # Moves and stones

    async def post_position(self, call: Call) -> View:
        return views.position_view(call.study, call.node)

    async def post_play(self, call: Call) -> View:
        nodes = call.study.play(call.node, call.moves(), call.has("line"))
        return {"nodes": [*map(call.study.number, nodes)]}

    async def post_take_back(self, call: Call) -> View:
        return {"node": call.study.number(call.study.take_back(call.node))}

    async def post_set_up(self, call: Call) -> View:
        point = call.get("point", str) if call.has("point") else None
        stone = call.colour("stone") if call.has("stone") else None
        node = call.study.set_up(call.node, point, stone, call.colour("turn"))
        return {"node": call.study.number(node)}

    # Sparring

    async def _new_game(self, request: Request) -> View:
        fields = Fields(await body_of(request))
        size, handicap = int(fields.number("size", 5, 25)), int(fields.number("handicap", 0, 9))
        rank, colour = parse_rank(fields.get("rank", str)), fields.colour("colour")
        sparring = Sparring(size, rank, colour, handicap, fields.get("warns", bool))
        return await self._begin(Book.of(sparring.study, sparring))

    def _sparring(self) -> Sparring:
        if not self.book.sparring:
            raise GoevalError("no game is being played")
        return self.book.sparring

    async def post_spar(self, call: Call) -> View:
        if call.has("move"):
            self._sparring().play(call.get("move", str))
        return self._sparring().view()

    async def post_partner(self, call: Call) -> View:
        sparring = self._sparring()
        if (asked := sparring.view())["stage"] in ("waiting", "warned"):
            answer = await self._read(call, sparring.answer(self._estimator))
            if sparring.view() == asked:  # or the move was taken back, or answered in another tab
                answer()
        return {}

    # Readings

    async def post_overview(self, call: Call) -> View:
        return await self._read(call, partial(views.overview, call.board(), self._context))

    async def post_score(self, call: Call) -> View:
        rules = parse_rules(call.get("rules", str)) if call.has("rules") else None
        count = partial(views.score_view, call.study.record, call.board(), rules, self._estimator)
        return await self._read(call, count)

    async def post_ask(self, call: Call) -> View:
        ask = partial(Verdict, call.board(), call.points(), self._context)
        found = await self._read(call, ask, threads=2)  # a side each
        if call.get("keep", bool):
            call.study.note(call.node, " ".join(found.stones), str(found))
        return views.verdict_view(found)

    async def post_reply(self, call: Call) -> View:
        study, node = call.study, call.node
        path, last = study.path(node), study.move(node)
        if not last or len(path) < 2:
            raise GoevalError("there is no move to answer here")
        (colour, move), board = last, study.board(path[-2])
        board.to_play = colour
        set_up = Problem.of(study.record, 0) if path[-2] is study.start else Problem(board)
        problem = replace(set_up, board=board, context=self._context)
        found = await self._read(call, partial(reply, problem, move, call.points()), parts=4)
        child = study.reply(call.node, opponent(colour), found.move, found.words)
        card = views.verdict_view(found.card) if found.card else None
        return found._asdict() | {"node": study.number(child), "card": card}

    # The review

    async def post_review(self, call: Call) -> View:
        return self._reviewing.view() if self._reviewing else {}

    async def post_start_review(self, call: Call) -> View:
        await self._replace_review(Reviewing(call.study, call.node, self._estimator))
        return await self.post_review(call)

    async def post_stop_review(self, call: Call) -> View:
        await self._replace_review(None)
        return {}

    async def _replace_review(self, new: Reviewing | None) -> None:
        old, self._reviewing = self._reviewing, new
        if old:
            await run_in_threadpool(old.stop)


async def _json(answer: Callable[[Request], Awaitable[View]], request: Request) -> Response:
    """In ASCII, since a name from a file system may not be Unicode."""
    return Response(json.dumps(await answer(request)), media_type="application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    return PlainTextResponse(str(error).encode(errors="replace"), 400)
