"""The installed goeval's public surface. Run it at a release, to write that release's list."""

import dataclasses
import importlib
import inspect
import io
import json
import re
import tempfile
from contextlib import redirect_stdout, suppress
from pathlib import Path

from goeval.cli import main
from goeval.gtp import Engine

GAMES = ["chaos", "race", "matrix", "rps", "lottery", "tictactoe"]
COMMANDS = ["analyse", "solve", "review", "batch", "gtp", "verify", "score", "check", "problems"]
COMMANDS += ["serve", *(f"games {game}" for game in GAMES)]
GAME = Path(__file__).parent / "a19b1cf" / "game-blunder.sgf"
POSITION = (
    "(;SZ[9]PL[W]AB[ba][bb][cb][db][eb][fb][fa]AW[aa][ab][ac][bc][cc][dc][ec][fc][gc][gb][ga])"
)


def arguments(name, function):
    with suppress(TypeError, ValueError):
        for place, p in enumerate(inspect.signature(function).parameters.values()):
            yield f"{name}({p.name})" if p.kind == p.KEYWORD_ONLY else f"{name}({place}: {p.name})"


def members(name, cls):
    if dataclasses.is_dataclass(cls):
        yield from (f"{name}.{f.name}" for f in dataclasses.fields(cls) if f.name[0] != "_")
    for member in dir(cls):
        if member[0] != "_" and not hasattr(Exception, member) and not hasattr(tuple, member):
            yield f"{name}.{member}"
            if inspect.isroutine(getattr(cls, member)):
                yield from arguments(f"{name}.{member}", getattr(cls, member))


def python():
    for package in ("goeval", "goeval.theory", "goeval.games", "goeval.gtp"):
        module = importlib.import_module(package)
        for name in module.__all__:
            thing, full = getattr(module, name), f"{package}.{name}"
            yield full
            if inspect.isclass(thing):
                yield from members(full, thing)
            elif callable(thing):
                yield from arguments(full, thing)


def printed(*words):
    with redirect_stdout(io.StringIO()) as out, suppress(SystemExit):
        main([*map(str, words)])
    return out.getvalue()


def keys(name, value):
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict):
            for key, inner in item.items():
                yield f"{name}.{key}"
                yield from keys(f"{name}.{key}", inner)


def programs():
    for command in COMMANDS:
        for flag in re.findall(
            r"(?m)^\W{1,6}?(--[a-z][\w-]+)", printed(*command.split(), "--help")
        ):
            yield f"goeval {command} {flag}"
    yield from (f"gtp {name}" for name in Engine().execute("list_commands").split())
    with tempfile.TemporaryDirectory() as folder:
        file, proof = Path(folder, "p.sgf"), Path(folder, "proof.sgf")
        file.write_text(POSITION)
        for words in (
            ["analyse", file, "--at", "B9", "--depth", "4"],
            ["analyse", file, "--nodes", "100000"],
            ["review", GAME],
            ["score", GAME],
            ["check", file],
            ["solve", file, "--at", "B9", "--nodes", "100000", "--proof", proof],
            ["verify", proof],
        ):
            yield from keys(f"json {words[0]}", json.loads(printed(*words, "--json")))


def surface():
    return {*python(), *programs()}


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
