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
from typing import NamedTuple, TypeVar

from goeval.errors import GoevalError
from goeval.gtp.protocol import Stream

PREFIX = "goeval-"

Handler = Callable[..., object]
_H = TypeVar("_H", bound=Handler)


class Command(NamedTuple):
    name: str
    handler: Handler
    menu: str = ""  # its lines of GoGui's analysis menu

    def __call__(self, *words: str) -> str | Stream:
        try:
            reply = self.handler(*words)
        except TypeError:  # the words are counted only now, as that outlasts an easy question
            signature = inspect.signature(self.handler)
            try:
                signature.bind(*words)
            except TypeError:
                usage = " ".join([self.name, *map(_word, signature.parameters.values())])
                raise GoevalError(f"syntax error: use {usage}") from None
            raise
        return reply if isinstance(reply, Stream) else "" if reply is None else str(reply)


def _word(parameter: inspect.Parameter) -> str:
    word = parameter.name.upper() + "..." * (parameter.kind is parameter.VAR_POSITIONAL)
    return word if parameter.default is parameter.empty else f"[{word}]"


class Commands(list[tuple[str, Handler, str]]):
    """A module's (name, handler, menu) entries."""

    def add(self, *names: str, menu: str = "") -> Callable[[_H], _H]:
        """Offers the decorated function under each name. The menu goes with the last."""

        def offer(handler: _H) -> _H:
            self.extend((name, handler, menu if name == names[-1] else "") for name in names)
            return handler

        return offer
