"""Reads a request, and refuses one that is malformed or asks for too much."""

import io
import json
from collections.abc import Iterator
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from goeval.errors import GoevalError, expect
from goeval.go.board import Colour, parse_colour
from goeval.records.finding import Found, games_in

T = TypeVar("T")

MOST_BYTES = 4 * 2**20
MOST_UNPACKED = 8 * MOST_BYTES
MOST_NODES = 100_000  # in a game that is uploaded
MOST_SECONDS = 60


async def body_of(request: Request) -> bytes:
    body = bytearray()
    # What is over the limit is read and dropped, since a browser takes no answer before its end.
    async for chunk in request.stream():
        body += chunk[: MOST_BYTES + 1 - len(body)]
    _check(len(body), MOST_BYTES, f"{MOST_BYTES >> 20} MB")
    return bytes(body)


def uploaded_games(name: str, body: bytes) -> Iterator[Found]:
    _check(body.count(b"("), MOST_NODES, f"{MOST_NODES:,} variations")  # they are slow to scan
    size = 0
    for found in games_in(name, io.BytesIO(body)):
        sgf = b"" if isinstance(found, GoevalError) else found.sgf
        _check(size := size + len(sgf), MOST_UNPACKED, f"{MOST_UNPACKED >> 20} MB when unpacked")
        _check(sgf.count(b";"), MOST_NODES, f"{MOST_NODES:,} nodes in a game")
        yield found


def _check(amount: int, most: int, limit: str) -> None:
    if amount > most:
        advice = "give a larger file to goeval serve on the command line"
        raise HTTPException(413, f"an upload may have up to {limit}: {advice}")


class Fields:
    """Of a JSON object."""

    def __init__(self, body: bytes) -> None:
        try:
            self._values = json.loads(body)
        except (ValueError, RecursionError):
            raise GoevalError("the request is not JSON") from None
        expect(self._values, dict, "a request is an object")

    def has(self, name: str) -> bool:
        return self._values.get(name) is not None

    def get(self, name: str, kind: type[T]) -> T:
        value: T = self._values.get(name)
        expect(value, kind, f"{name} is of type {kind.__name__}")
        return value

    def number(self, name: str, least: float, most: float) -> float:
        value: Any = self._values.get(name)
        if not (isinstance(value, int | float) and least <= value <= most):
            raise GoevalError(f"{name} must be from {least:g} to {most:g}, not {value!r:.40}")
        return value

    def seconds(self) -> float:
        return self.number("seconds", 0.01, MOST_SECONDS)

    def colour(self, name: str) -> Colour:
        return parse_colour(self.get(name, str))

    def points(self) -> list[str]:
        points = self.get("points", list)
        if len(points) > 2 or not all(isinstance(point, str) for point in points):
            raise GoevalError(f"points are up to two vertices, not {points!r:.40}")
        return points

    def moves(self) -> list[tuple[Colour, str]]:
        moves = self.get("moves", list)
        for move in moves:
            if not (isinstance(move, list) and [*map(type, move)] == [str, str]):
                raise GoevalError(f"a move is a colour and a vertex, not {move!r:.40}")
        return [(parse_colour(colour), point) for colour, point in moves]
