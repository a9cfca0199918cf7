"""What a game says of itself: board size, komi, handicap, rules and players."""

import re
import unicodedata

from sgfmill import sgf_grammar

from goeval.errors import GoevalError
from goeval.go.board import Colour
from goeval.records.messages import Warnings, quoted
from goeval.records.results import standard_result
from goeval.rules import find_rules

# A node as sgfmill's grammar gives it: values are UTF-8, with their escapes still in.
Properties = dict[str, list[bytes]]

_OTHER_GAMES = {
    2: "Othello", 3: "chess", 4: "Gomoku or Renju", 5: "Nine Men's Morris", 6: "backgammon",
    7: "Chinese chess", 8: "shogi", 9: "Lines of Action", 10: "Ataxx", 11: "Hex", 18: "Amazons",
}  # fmt: skip
_SIZE = re.compile(r"(\d{1,4})(?:\.0*)?(?:\s*[:xX×*]\s*(\d{1,4}))?")
_KOMI = re.compile(r"([-+]?(?:\d{1,6}(?:[.,]\d*)?|[.,]\d+))(?![\d.,])\s*(\D*)")
_ORIGIN = ("AP", "PC", "SO", "CP", "US")
_NO_RESULT = re.compile(r"\?|void|unknown", re.I)


def simple_text(value: bytes) -> str:
    return str(sgf_grammar.simpletext_value(value), errors="replace").strip()


class Header:
    """From the nodes of a line up to its first move: not every writer keeps to the root."""

    def __init__(self, nodes: list[Properties], warnings: Warnings) -> None:
        found = {name: values for node in reversed(nodes) for name, values in node.items()}

        def first(name: str, default: bytes = b"") -> bytes:
            values = found.get(name, [default])
            given = [value for value in values if value.strip()] or values
            if len(set(given)) > 1:
                warnings.add(f"{name} is given more than once; used {quoted(name, given[0])}")
            return given[0]

        def text(name: str) -> str | None:
            return simple_text(first(name)) or None

        _check_game(first("GM", b"1"), warnings)
        self.rules, self.result = rules, result = text("RU"), text("RE")
        self.named_rules = find_rules(rules or "")
        if rules and not self.named_rules:
            warnings.add(f"{quoted('RU', rules.encode())} names unknown rules; ignored it")
        if result and not (standard_result(result) or _NO_RESULT.fullmatch(result)):
            warnings.add(f"{quoted('RE', result.encode())} is no clear result; ignored it")
        self.allows_suicide = bool(self.named_rules and self.named_rules.allows_suicide)
        self.size = _size(first("SZ", b"19"), warnings)
        self.komi = _komi(first("KM"), warnings) if "KM" in found else None
        self.handicap = _handicap(first("HA"), warnings)
        self.players: dict[Colour, str | None] = {"b": text("PB"), "w": text("PW")}
        self.ranks: dict[Colour, str | None] = {"b": text("BR"), "w": text("WR")}
        # The program, place and source, any of which may name a server.
        self.origin = simple_text(b" ".join(v for name in _ORIGIN for v in found.get(name, ())))


def _check_game(value: bytes, warnings: Warnings) -> None:
    if value.strip().lstrip(b"0").lower() in (b"1", b"go"):
        return
    text = simple_text(value)
    if not text.strip("0"):
        warnings.add(f"{quoted('GM', value)} names no game; took it to be Go")
        return
    name = _OTHER_GAMES.get(int(text)) if text.isdecimal() and len(text) < 4 else None
    raise GoevalError(f"this is SGF for {name or 'another game'} ({quoted('GM', value)}), not Go")


def _size(value: bytes, warnings: Warnings) -> tuple[int, int]:
    if not value.strip():
        warnings.add("SZ is empty; took the board to be 19x19")
        return 19, 19
    match = _SIZE.fullmatch(simple_text(value))
    if not match:
        raise GoevalError(f"{quoted('SZ', value)} is not a board size")
    return int(match[1]), int(match[2] or match[1])


def _komi(value: bytes, warnings: Warnings) -> float | None:
    match = _KOMI.fullmatch(unicodedata.normalize("NFKC", simple_text(value)))
    if not match:
        warnings.add(f"{quoted('KM', value)} is not a number; the komi is unknown")
        return None
    number, unit = match.groups()
    komi = written = float(number.replace(",", "."))
    is_whole = number.lstrip("+-").isdecimal()
    if is_whole and abs(komi) in (45, 55, 65, 75):  # the decimal point is lost
        komi /= 10
    # Fox writes hundredths. Whole komis of this size exist too, but are not multiples of 25.
    elif is_whole and abs(komi) >= 25 and komi % 25 == 0:
        is_in_stones = komi % 50 or komi == 350  # each worth two points
        komi /= 50 if is_in_stones else 100
    elif unit.startswith("子"):
        komi *= 2
    elif unit.startswith(("目半", "집반")):
        komi += 0.5
    if komi != written or unit or "," in number:
        warnings.add(f"read {quoted('KM', value)} as a komi of {komi:g}")
    return komi


def _handicap(value: bytes, warnings: Warnings) -> int:
    match = re.fullmatch(r"(\d{1,3})(?:\.0*)?", simple_text(value) or "0")
    if not match:
        warnings.add(f"{quoted('HA', value)} is not a number; ignored it")
    return int(match[1]) if match else 0
