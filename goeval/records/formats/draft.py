"""What the formats share: a game as it is being read, and the words for ranks."""

import re
import unicodedata
from string import ascii_lowercase

from goeval.errors import GoevalError
from goeval.go.handicap import fixed_points
from goeval.records.limits import MAX_NODES
from goeval.records.messages import Warnings
from goeval.records.results import standard_result
from goeval.records.tree import Node

_RANK = re.compile(r"(\d{1,2}|[初一二三四五六七八九초]) ?(dp|[dkp段단级級급])[*?+]?", re.I)
_GRADES = {"p": ("dp", "p"), "d": ("d", "段", "단"), "k": ("k", "级", "級", "급")}
_NUMERALS = {"初": "1", "초": "1"} | {c: str(n) for n, c in enumerate("一二三四五六七八九", 1)}


class Draft:
    """A game whose values are checked later, as those of any SGF file are."""

    def __init__(self) -> None:
        self.root = Node()
        self.size = 19
        self.moves: list[Node] = []
        self.warnings = Warnings()
        self.is_cut = False

    def set(self, name: str, value: str | None) -> None:
        if value and value.strip():
            self.root.set(name, value.strip())

    def set_size(self, text: str) -> None:
        if not re.fullmatch("[0-9]{1,3}", text):
            raise GoevalError(f"{text!r:.40} is not a board size")
        self.size = int(text)
        self.set("SZ", str(self.size))

    def set_player(self, colour: str, name: str, rank: str) -> None:
        self.set(f"P{colour}", name)
        self.set(f"{colour}R", standard_rank(rank) or rank)

    def set_komi(self, komi: float) -> None:
        """Tygem and WBaduk name no rules. They count territory, whatever the komi."""
        self.set("KM", f"{komi:g}")
        self.set("RU", "Korean")

    def set_result(self, words: str) -> None:
        self.set("RE", result := standard_result(words))
        if words and not result:
            self.warnings.add(f"{words!r:.60} is no clear result; ignored it")

    def set_date(self, text: str) -> None:
        if date := re.search(r"(\d{4})\D*(\d\d?)\D*(\d\d?)", text[:40]):
            self.set("DT", "{}-{:0>2}-{:0>2}".format(*date.groups()))

    def expect_moves(self, count: str) -> None:
        self.is_cut |= bool(re.fullmatch("[0-9]{1,6}", count)) and len(self.moves) < int(count)

    def place_handicap(self, text: str) -> None:
        """On Korean servers, three stones leave the lower right open."""
        if not re.fullmatch("[0-9]{1,3}", text):
            self.warnings.add(f"the handicap {text!r:.40} is not a number; ignored it")
        elif (count := int(text)) >= 2:
            places = fixed_points(self.size, self.size, count)
            if len(places) != count or count > 9:
                raise GoevalError(f"a handicap of {count} has no standard place on this board")
            self.set("HA", str(count))
            self.root.set("AB", *(self.point(column, row) or "" for row, column in places))

    def point(self, column: int, row: int) -> str | None:
        """SGF's name for it, or None if it is off the board."""
        if min(column, row) >= 0 and max(column, row) < min(self.size, len(ascii_lowercase)):
            return ascii_lowercase[column] + ascii_lowercase[row]
        return None

    def play(self, colour: str | None, point: str | None, line: str) -> None:
        """An empty point is a pass. For None the line stands in, so the game breaks off there."""
        if len(self.moves) >= MAX_NODES:
            raise GoevalError(f"the game has more than {MAX_NODES:,} nodes")
        (self.moves[-1] if self.moves else self.root).children.append(node := Node())
        node.set(colour or self._to_play(), f"'{line[:40]}'" if point is None else point)
        self.moves.append(node)

    def _to_play(self) -> str:
        if self.moves:
            return "W" if "B" in self.moves[-1].raw else "B"
        return "W" if "AB" in self.root.raw else "B"


def standard_rank(text: str) -> str | None:
    """Such as "3d" for "3D*", "3단" or "三段". None if it is no rank."""
    if not (match := _RANK.fullmatch(unicodedata.normalize("NFKC", text[:20]).strip())):
        return None
    grades = (grade for grade, words in _GRADES.items() if match[2].lower() in words)
    return _NUMERALS.get(match[1], match[1]) + next(grades, "")
