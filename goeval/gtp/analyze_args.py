"""The arguments that Leela Zero's and KataGo's analysis commands share."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from goeval._core.board import point_of, vertex_of
from goeval.errors import GoevalError
from goeval.go.board import Board, Colour, parse_colour, rectangle
from goeval.gtp.protocol import whole_number

_DEFAULT_SECONDS = 0.1
_COUNTS = {"interval": 1, "minmoves": 1, "maxmoves": 1, "avoid": 3, "allow": 3}  # of words after


@dataclass(slots=True)
class AnalysisRequest:
    colour: Colour
    seconds: float = _DEFAULT_SECONDS  # between reports
    fewest_moves: int = 1
    most_moves: int | None = None
    avoided: set[str] = field(default_factory=set)
    allowed: list[str] = field(default_factory=list)  # if any, no others
    flags: set[str] = field(default_factory=set)  # those given as true

    def permits(self, vertex: str) -> bool:
        return vertex not in self.avoided and (not self.allowed or vertex in self.allowed)


def parse_analysis(
    words: Sequence[str], board: Board, flags: Collection[str] = ()
) -> AnalysisRequest:
    """[COLOUR] [CENTISECONDS], then options. `flags` names those that take true or false."""
    rest = list(words)
    request = AnalysisRequest(board.to_play)
    if rest and rest[0].isalpha() and rest[0] not in (*_COUNTS, *flags):
        request.colour = parse_colour(rest.pop(0))
    if rest and not rest[0].isalpha():
        rest.insert(0, "interval")
    while rest:
        name = rest.pop(0)
        count = _COUNTS.get(name, 1)
        values, rest = rest[:count], rest[count:]
        if len(values) < count or name not in (*_COUNTS, *flags):
            raise GoevalError(f"syntax error: {name!r:.40} is no option, or lacks its values")
        if name in flags:
            if values[0] not in ("true", "false"):
                raise GoevalError(f"syntax error: {name} takes true or false")
            request.flags |= {name} if values[0] == "true" else set()
            continue
        number = whole_number(values[-1])
        if name == "interval":
            request.seconds = number / 100 or _DEFAULT_SECONDS
        elif name == "minmoves":
            request.fewest_moves = max(number, 1)
        elif name == "maxmoves":
            request.most_moves = max(number, 1)
        else:
            # The number says for how many plies it holds. Only the first is restricted here.
            moves = _vertices(board, values[1])
            if parse_colour(values[0]) == request.colour and number:
                (request.allowed.extend if name == "allow" else request.avoided.update)(moves)
    return request


def _vertices(board: Board, text: str) -> list[str]:
    """Of a list such as C4,D4:F6,pass."""
    found = []
    for word in filter(None, text.lower().split(",")):
        if word in ("pass", "resign"):
            found += ["PASS"] * (word == "pass")
        else:
            found += (vertex_of(board, point_of(board, p)) for p in rectangle(board, word))
    return found
