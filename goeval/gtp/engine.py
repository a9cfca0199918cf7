"""The engine: finds each request's command, and keeps the conversation in step."""

import io
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from functools import partial
from typing import TextIO

import goeval
from goeval.errors import GoevalError, expect
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board
from goeval.go.budget import DEFAULT_TABLE_MB, Budget
from goeval.gtp import analysis, live, playing, position, reading
from goeval.gtp.command import Command
from goeval.gtp.game import Game
from goeval.gtp.inbox import Inbox
from goeval.gtp.protocol import Stream, describe, opening, parse, printable

_MODULES = position, playing, analysis, live, reading


class Engine(AbstractContextManager["Engine"]):
    """A GTP engine, to which a script can add commands.

    `backend` is the command line of another engine, which then answers all but the `goeval-`
    commands and the added ones. `time` (seconds) and `nodes` limit each question; with neither,
    it gets one second. `table_mb` bounds the memory for positions already read, and
    `threads` is how many cores a search may use.
    `report_version` is the reply to `version`, for a client that checks it.
    `estimator` plays and counts in place of the built-in network. With `resign` it gives up a lost
    game. With `overrule` it replaces a move of the backend that loses a fight, and corrects the
    backend's dead stones where it has a proof. With a `rank`, such as "10k", it plays like such a
    person, and differently each time unless it has a `seed`.
    """

    def __init__(
        self,
        *,
        backend: str | Sequence[str] | None = None,
        time: float | None = None,
        nodes: int | None = None,
        table_mb: int = DEFAULT_TABLE_MB,
        threads: int = 1,
        report_version: str | None = None,
        estimator: Estimator | None = None,
        resign: bool = False,
        overrule: bool = False,
        rank: str | None = None,
        seed: int | None = None,
    ) -> None:
        if overrule and backend is None:
            raise GoevalError("there is nothing to overrule without an engine behind goeval")
        limits = Budget(time, nodes, table_mb=table_mb, threads=threads)
        self._game = Game(limits, estimator=estimator, may_resign=resign)
        if rank is not None:
            if backend is not None:
                raise GoevalError("a rank is for goeval's own play, not an engine behind it")
            from goeval.play.people import Person  # NumPy is too slow for every start-up
            from goeval.play.ranks import parse_rank

            expect(seed, int | None, "a seed is a whole number")
            self._game.person = Person(parse_rank(rank), seed)
        self._commands: dict[str, Command] = {}
        self._hook, self._has_quit = None, False

        self.add_command("protocol_version", lambda: "2")
        self.add_command("name", lambda: "goeval")
        self.add_command("version", lambda: goeval.__version__)
        for module in _MODULES:
            for name, handler, menu in module.commands:
                self.add_command(name, partial(handler, self._game), menu=menu)
        if backend is not None:
            for word in backend if isinstance(backend, list | tuple) else [backend]:
                expect(word, str, "a backend is a command line, or a list of its words")
            from goeval.gtp.hook import Hook

            self._hook = Hook(backend, self._game, self._commands, overrules=overrule)
            self._commands = self._hook.commands
        if report_version is not None:
            expect(report_version, str, "a version is text")
            self.add_command("version", lambda: report_version)
        self.add_command("known_command", lambda command: str(command in self._names()).lower())
        self.add_command("list_commands", lambda: "\n".join(self._names()))
        self.add_command("gogui-analyze_commands", self._menu)
        self.add_command("quit", self._quit)

    @property
    def board(self) -> Board:
        """The current position. Some commands replace it, so ask each time."""
        return self._game.board

    def add_command(self, name: str, handler: Callable[..., object], *, menu: str = "") -> None:
        """Answers `name` with `handler(*words)`, in place of any command of that name.

        The handler returns the reply, or None for an empty one, and refuses by raising
        GoevalError. `menu` is a line for GoGui, such as "plist/Liberties/liberties %p".
        """
        if not isinstance(name, str) or parse(name) != ("", name, []):
            raise GoevalError(f"{name!r:.40} cannot name a command: use one word, not a number")
        if not callable(handler):
            raise GoevalError(f"the handler of {name} must be a function, not {handler!r:.40}")
        self._commands[name] = Command(name, handler, menu)

    def execute(self, line: str) -> str:
        """The text of the reply to one command. A `?` reply is raised as GoevalError.

        An analysis stream is stopped after its first report.
        """
        expect(line, str, "a command is a line of text")
        reply = self._answer(*request[1:]) if (request := parse(line)) else ""
        if isinstance(reply, str):
            return reply
        lines = [reply.first, next(reply.lines, "")]
        reply.stop()
        return "\n".join(filter(None, [*lines, *reply.lines]))

    def serve(self, requests: Iterable[str] | None = None, replies: TextIO | None = None) -> None:
        """Speaks GTP, by default on standard input and output, until `quit` or the end of input.

        Then it closes the engine.
        """
        if requests is None:
            requests = _as_utf8(sys.stdin)
            if self._hook is not None:  # so that a line can cancel a search or end a hang
                requests = self._hook.backend.inbox = Inbox(requests)
        replies = _as_utf8(sys.stdout) if replies is None else replies
        expect(requests, Iterable, "requests are lines of text")
        if not hasattr(replies, "write"):
            raise GoevalError(f"replies go to an open text file, not {replies!r:.40}")
        self._has_quit = False
        with self, ExitStack() as streams:
            for line in requests:
                expect(line, str, "requests are lines of text")
                streams.close()  # any line ends one
                if (request := parse(line)) and (stream := self._reply(*request, replies)):
                    streams.enter_context(_streaming(stream, replies))
                if self._has_quit:
                    break

    def close(self) -> None:
        """Ends the backend, if there is one."""
        if self._hook is not None:
            self._hook.backend.close()

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _names(self) -> list[str]:
        return sorted({*self._commands, *(self._hook.names() if self._hook else ())})

    def _menu(self) -> str:
        menus = [self._hook.menu() if self._hook else ""]
        menus += (command.menu for command in self._commands.values())
        return "\n".join(dict.fromkeys(line for menu in menus for line in menu.splitlines()))

    def _quit(self, *ignored: str) -> None:
        self._has_quit = True

    def _answer(self, name: str, arguments: list[str]) -> str | Stream:
        if self._hook is not None and name != "quit":
            self._hook.meet()
        if name in self._commands:
            return self._commands[name](*arguments)
        if self._hook is None or not name:
            raise GoevalError("unknown command")
        return self._hook.forward(name, *arguments)

    def _reply(self, number: str, name: str, words: list[str], replies: TextIO) -> Stream | None:
        try:
            status, reply = "=", self._answer(name, words)
        except Exception as error:  # nothing but `quit` may end the conversation
            status, reply = "?", describe(error)
        if isinstance(reply, str):
            _send(replies, opening(status, number, reply or None) + "\n")
            return None
        _send(replies, opening(status, number, reply.first))
        return reply


@contextmanager
def _streaming(stream: Stream, replies: TextIO) -> Iterator[None]:
    """Writes the rest of a reply while the main thread waits for input."""

    def write() -> None:
        with suppress(OSError):  # the client has gone, as the main thread will find
            try:
                for line in stream.lines:
                    _send(replies, printable(line) + "\n")
            except Exception as error:  # too late for a "?"
                _send(replies, printable(f"error: {describe(error)}") + "\n")
            _send(replies, "\n")

    (writer := threading.Thread(target=write, daemon=True)).start()
    try:
        yield
    finally:
        stream.stop()
    writer.join()


def _send(replies: TextIO, text: str) -> None:
    replies.write(text)
    replies.flush()


def _as_utf8(stream: TextIO) -> TextIO:
    """Stray bytes must not end the engine, and only a line feed ends a line."""
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding="utf-8", errors="surrogateescape", newline="\n")
    return stream
