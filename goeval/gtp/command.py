"""How a module offers commands.

    commands = Commands()

    @commands.add("attack", "goeval-attack", menu="pstring/Attack/goeval-attack %p")
    def attack(game: Game, vertex: str) -> str: ...

Then list the module in engine.py. A handler gets the game and the command's words, as many as its
signature allows. It returns the reply or raises GoevalError, having changed nothing. Behind a
backend, only the `goeval-` names reach it.
"""

import inspect
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from goeval.errors import GoevalError
from goeval.gtp.protocol import Stream

PREFIX = "goeval-"

Handler = Callable[..., object]
_H = TypeVar("_H", bound=Handler)


class Command:
    """A handler that takes words, with its lines of GoGui's analysis menu."""

    def __init__(self, name: str, handler: Handler, menu: str) -> None:
        self.name, self.handler, self.menu = name, handler, menu
        self._counts: set[int] = set()  # of words, known to fit: binding outlasts an easy question

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.handler)

    def __call__(self, *words: str) -> str | Stream:
        if len(words) not in self._counts:
            try:
                self._signature.bind(*words)
            except TypeError:
                raise GoevalError(f"syntax error: use {self._usage()}") from None
            self._counts.add(len(words))
        reply = self.handler(*words)
        if type(reply) is str or isinstance(reply, Stream):
            return reply
        return "" if reply is None else str(reply)

    def _usage(self) -> str:
        words = [self.name]
        for parameter in self._signature.parameters.values():
            word = parameter.name.upper()
            if parameter.kind is parameter.VAR_POSITIONAL:
                words.append(f"{word}...")
            else:
                words.append(word if parameter.default is parameter.empty else f"[{word}]")
        return " ".join(words)


class Commands(list[tuple[str, Handler, str]]):
    """A module's (name, handler, menu) entries."""

    def add(self, *names: str, menu: str = "") -> Callable[[_H], _H]:
        """Offers the decorated function under each name. The menu goes with the last."""

        def offer(handler: _H) -> _H:
            self.extend((name, handler, menu if name == names[-1] else "") for name in names)
            return handler

        return offer
