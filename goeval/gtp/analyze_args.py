"""The arguments that Leela Zero's and KataGo's analysis commands share."""

from collections.abc import Sequence

from goeval._core.board import point_of
from goeval.errors import GoevalError
from goeval.go.board import Board, parse_colour, rectangle, vertices
from goeval.gtp.protocol import whole_number

_DEFAULT_SECONDS = 0.1
_COUNTS = {"interval": 1, "minmoves": 1, "maxmoves": 1, "avoid": 3, "allow": 3}  # of words after
_FLAGS = ["ownership", "movesOwnership", "rootInfo", "noResultValue"]  # KataGo's: true or false
# Clients send these to any engine that speaks KataGo's dialect, and do without the answers.
_FLAGS += ["ownershipStdev", "movesOwnershipStdev", "pvVisits", "pvEdgeVisits"]


class AnalysisRequest:
    """From [COLOUR] [CENTISECONDS], then options."""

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
