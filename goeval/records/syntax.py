"""Finds the games in a text and mends each, so that sgfmill's strict grammar takes it.

Well-formed stretches are skipped by one regular expression; Python only sees parentheses,
bracketed text and damage. No stretch is scanned more than a few times, so the work is linear.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from goeval.errors import GoevalError
from goeval.records.limits import MAX_GAME_BYTES, MAX_NESTING, MAX_NODES
from goeval.records.messages import CUT_OFF, Warnings, excerpt, quoted

# A group that repeats possessively must be atomic, (?>...)*+, or Python before 3.11.5 mismatches.
_NAME = rb"[A-Z][A-Za-z]{0,63}+"
_SIMPLE_VALUE = rb"\[[^\\\[\];]*+(?>\\[^;][^\\\[\];]*+)*+\]"
_VALUE = re.compile(rb"\[([^\\\]]*+(?>\\.[^\\\]]*+)*+)\]\s*+", re.S)
# What follows a "]" that really ends a property.
_MORE_SGF = re.compile(rb"[;()\s]*+(?:%b\s*+\[|\Z)" % _NAME)
_WELL_FORMED = re.compile(
    rb"(?>[;\s]|(?![BW][a-z])%b\s*+(?>%b\s*+)++(?=%b)){1,10000}+"
    % (_NAME, _SIMPLE_VALUE, _MORE_SGF.pattern)
)
_SPACE = re.compile(rb"\s*+")
_ANY_NAME = re.compile(rb"([A-Za-z][\w-]*+)\s*+(?=\[)")
# Lower-case letters do not count, which would make a move of "Winner".
_GOOD_NAME = re.compile(rb"Black|White|(?![BW][a-z]+\Z)(?=[a-z]*[A-Z])[A-Za-z]{1,64}")
_RESUME = re.compile(rb"(?<![A-Za-z])%b\s*+\[" % _NAME)
_MOVE = re.compile(rb";\s*+([BW])\s*+\[(?:[a-z]{2})?\]")
_NEXT_MOVE = re.compile(rb"[()\s]*+" + _MOVE.pattern)
_STRAY_CLOSE = re.compile(rb"\s*+" + _MOVE.pattern)
# What follows the "]" of a text: more SGF, or the end of the game and then a signature.
_END_OF_TEXT = re.compile(_MORE_SGF.pattern + rb"|\s*+\)[^\[\]]*+(?!\])")
_BRACKET_OR_MOVE = re.compile(rb"\\.|[\[\]]|\(\s*+;\s*+%b\[|%b" % (_NAME, _MOVE.pattern), re.S)
# The end of a text whose own "]" is lost, or hidden by a backslash.
_SWALLOWED = re.compile(
    rb"(?<![()\s])(?:(?P<close>\\\])[;()\s]*+|[()\s]*+;\s*+)"
    rb"(?:(?P<move>[BW])\[(?:[a-z]{2})?|(?P<header>SZ|KM|HA|PB|PW|PL|AB|AW)\[[^\[\]]*+)\Z"
)
# A text that quotes moves without escaping them: the first, and the rest up to its own "]".
_QUOTED_MOVE = re.compile(rb"[BW]\[[a-z]{2}\Z")
_QUOTATION = re.compile(
    rb"(?>[^\[\]\\]*+(?<=[BW])\[[a-z]{2}\])*+[^\[\]\\]*+\](?=%b)" % _END_OF_TEXT.pattern
)
_UNCLOSED_POINT = re.compile(rb"\[([^\[\];()]*+)(?=[;()])")
GAME_ROOT = re.compile(
    rb"\(\s*+;?\s*+(?:%b\[[^\]]{0,200}+\]\s*+){0,30}?(?:GM|FF|SZ|CA)\[" % _NAME,
)
_OPENING = re.compile(rb"\(\s*+(?:;[;(\s]*+|(?=(?![BW]\[)[A-Z][A-Za-z]{1,12}\[))")
_FIRST_NAME = re.compile(rb"[^\[\]();a-z]{0,20}?(?:%b\s*+|[a-z]{1,2})\[" % _NAME)
_NOT_TEXT = frozenset(b"B W AB AW AE CR DD LB MA SL SQ TB TR TW VW AR LN SZ GM FF PL HA KM".split())
_LAST_BRACKET = re.compile(rb"(?<=[A-Z])\[(?=[^\[\]]*+\Z)")
_BRACKET = re.compile(rb"(\\.)|\[", re.S)


@dataclass(frozen=True, slots=True)
class Game:
    sgf: bytes  # well formed
    repairs: tuple[str, ...]
    is_cut: bool
    start: int  # offsets in the text
    end: int


def find_games(text: bytes, first_line: int = 1) -> Iterator[Game]:
    """Each game of a UTF-8 text, in order. Text around the games is passed over."""
    scanner = _Scanner(text, first_line)
    start = first_game(text)
    while start is not None:
        is_cut = scanner.read_game(start)
        following = _next_game(text, scanner.at)
        if _MOVE.search(text, scanner.at, len(text) if following is None else following):
            scanner.repairs.add("there are moves after the game's closing ')'; ignored them")
        yield Game(b"".join(scanner.pieces), scanner.repairs.listed(), is_cut, start, scanner.at)
        start = following


def unmistakable(node: dict[str, list[bytes]]) -> dict[str, list[bytes]]:
    """For writing. A "[" is escaped wherever it would suggest that the value's own "]" was lost:
    at the end of a text, as in ";B[aa", and anywhere in other values."""

    def escaped(name: str, value: bytes) -> bytes:
        if name.encode() in _NOT_TEXT:
            return _BRACKET.sub(lambda found: found[1] or rb"\[", value)
        return _LAST_BRACKET.sub(rb"\\[", value)

    return {name: [escaped(name, value) for value in node[name]] for name in node}


def count_lines(text: bytes) -> int:
    return text.count(b"\n") + text.count(b"\r") - text.count(b"\r\n")


def first_game(text: bytes) -> int | None:
    """Where it starts, if there is one."""
    if re.match(rb"\s*+(?:\(|;\s*+|(?=(?:GM|FF)\[))\s*+[A-Z]{1,2}\[", text):
        return 0
    start = _next_game(text, 0)
    if start is None and re.fullmatch(rb"\s*+\(\s*+;[;()\s]*+", text):
        return 0  # a game without properties; amid other text, "(;" is more likely a wink
    return start


def _next_game(text: bytes, at: int) -> int | None:
    for opening in _OPENING.finditer(text, at):
        if b";" in opening[0]:
            if _FIRST_NAME.match(text, opening.end()):
                return opening.start()
        else:
            close = text.find(b"]", opening.end(), opening.end() + 1000)
            if close > 0 and _MORE_SGF.match(text, close + 1):
                return opening.start()
    return None


class _Scanner:
    def __init__(self, text: bytes, first_line: int) -> None:
        self.text = text
        self.at = 0
        self._games_lack_ends = False
        self._no_stray_bracket_before = 0
        self._line, self._line_counted_to = first_line, 0

    def read_game(self, start: int) -> bool:
        """Leaves the mended game in `pieces` and `at` just after it, and says if it was cut off."""
        line = self._line, self._line_counted_to
        try:
            self._read(start)
        except GoevalError:
            if not self._holds_root:
                raise
        if self._open and self._holds_root:
            # What looked like a variation was the next game of a collection.
            self._games_lack_ends = True
            self._line, self._line_counted_to = line
            self._no_stray_bracket_before = 0
            self._read(start)
        if not self._open:
            return False
        self.repairs.add(CUT_OFF)
        while self._open:
            self._close()
        return True

    def _read(self, start: int) -> None:
        text = self.text
        self.at = start
        self.pieces: list[bytes] = []
        self.repairs = Warnings()
        self._nodes = 0
        self._open: list[bool] = []  # for each open variation, whether its "(" is in the text
        self._holds_root = False
        self._skip_space()
        if text[self.at] == ord("("):
            self.at += 1
        else:
            self.repairs.add("the opening '(' is missing; supplied it")
        self._open_variation(written=True)
        while self._open and self._skip_space():
            if text[self.at] == ord("("):
                if self._nodes and GAME_ROOT.match(text, self.at):
                    if self._games_lack_ends:
                        return
                    self._holds_root = True
                self._enter_node()
                self._open_variation(written=True)
                self.at += 1
            elif text[self.at] == ord(")"):
                self._read_close()
            elif run := _WELL_FORMED.match(text, self.at):
                self._enter_node()
                self.pieces.append(run[0])
                self._nodes += run[0].count(b";")
                self.at = run.end()
            elif name := _ANY_NAME.match(text, self.at):
                self._enter_node()
                self._read_property(name[1], name.end())
            else:
                self._skip_junk()
            if self._nodes > MAX_NODES:
                raise GoevalError(f"the game has more than {MAX_NODES:,} nodes")
            if self.at - start > MAX_GAME_BYTES:
                raise GoevalError(f"the game is larger than {MAX_GAME_BYTES // 2**20} MB")

    def _skip_space(self) -> bool:
        """Says whether anything is left."""
        self.at = _SPACE.match(self.text, self.at).end()  # type: ignore[union-attr]
        return self.at < len(self.text)

    def _open_variation(self, *, written: bool) -> None:
        if len(self._open) >= MAX_NESTING:
            raise GoevalError(f"variations are nested more than {MAX_NESTING:,} deep")
        self._open.append(written)
        self.pieces.append(b"(")

    def _enter_node(self) -> None:
        """Supplies what the grammar needs before the node, property or variation at `at`."""
        coming = self.text[self.at]
        if self.pieces[-1] == b")" and coming != ord("("):
            self._warn("nodes follow a variation; made them one more variation")
            self._open_variation(written=False)
        if self.pieces[-1] == b"(" and coming != ord(";"):
            self._warn("a ';' is missing after '('; supplied it")
            self.pieces.append(b";")
            self._nodes += 1

    def _read_close(self) -> None:
        self.at += 1
        if len(self._open) == 1 and _STRAY_CLOSE.match(self.text, self.at):
            self._warn("a stray ')' comes before more moves; ignored it")
            return
        while not self._close():
            pass

    def _close(self) -> bool:
        if self.pieces[-1] != b"(":
            self.pieces.append(b")")
        elif len(self.pieces) == 1:
            self.pieces.append(b";)")
        else:
            self.pieces.pop()  # an empty variation
        return self._open.pop()

    def _skip_junk(self) -> None:
        """Up to the next property, less the delimiters that lead to it."""
        resume = _RESUME.search(self.text, self.at + 1)
        junk = self.text[self.at : resume.start() if resume else None].rstrip(b";() \t\r\n")
        if resume or b")" in self.text[self.at + len(junk) :]:  # else it is the cut-off end
            self._warn(f"skipped text that is not SGF: {excerpt(junk)}")
        self.at += max(len(junk), 1)

    def _read_property(self, name: bytes, at: int) -> None:
        """Reads a property that is damaged, or that only might be."""
        label = name[:20].decode()
        if name.islower() and name.isalpha() and len(name) <= 2:
            self._warn(f"read the property {label} as {label.upper()}")
            name = name.upper()
        is_text = name.translate(None, bytes(range(97, 123))) not in _NOT_TEXT
        values: list[bytes] = []
        while self.text.startswith(b"[", at):
            if not is_text and (unclosed := self._unclosed_point(at)):
                is_whole = re.fullmatch(rb"[a-z]{2}\s*", unclosed[1])
                if is_whole and not GAME_ROOT.match(self.text, unclosed.end()):
                    self._warn(f"the ']' of {quoted(label, unclosed[1])} is missing; added it")
                    values.append(unclosed[1].strip())
                else:
                    self._warn(f"{quoted(label, unclosed[1])} is cut short; dropped it")
                at = unclosed.end()
                break
            match = _VALUE.match(self.text, at)
            if match is None:
                at = self._read_last_value(name, at, values)
                break
            value, at = match[1], match.end()
            if is_text and not values:
                value, at = self._whole_text(label, match)
            values.append(value)
        if not _GOOD_NAME.fullmatch(name):
            self._warn(f"{label} is no property name; dropped the property")
        elif values:
            self.pieces.append(name + b"[" + b"][".join(values) + b"]")
        self.at = at

    def _unclosed_point(self, at: int) -> re.Match[bytes] | None:
        """Matches `[dd` in `B[dd;W[pp]`."""
        match = _UNCLOSED_POINT.match(self.text, at)
        if match and b":" not in match[1] and _MORE_SGF.match(self.text, match.end()):
            return match
        return None

    def _read_last_value(self, name: bytes, at: int, values: list[bytes]) -> int:
        """A value that runs to the end of the text. Part of a comment is worth keeping."""
        rest = self.text[at + 1 :]
        body = rest.rstrip(b") \t\r\n")
        if body.endswith(b"\\]") and b")" in rest[len(body) :]:
            self._warn(f"{name[:20].decode()} ends in an unescaped backslash; kept it as text")
            values.append(body[:-2] + b"\\\\")
            return at + 1 + len(body)
        if name == b"C":
            values.append(rest.rstrip(b"\\"))
        return len(self.text)

    def _whole_text(self, label: str, match: re.Match[bytes]) -> tuple[bytes, int]:
        """A text value and its end, where the writer may not have escaped "]" or a backslash."""
        value, start = match[1], match.start(1)
        tail = max(0, len(value) - 80)
        end = None
        if _QUOTED_MOVE.search(value, tail) and (rest := _QUOTATION.match(self.text, match.end())):
            end = rest.end() - 1
        elif (taken := _SWALLOWED.search(value, tail)) and self._is_missed(taken, match):
            self._warn(f"{label} runs on into the next property; ended it before that")
            kept = value[: taken.start()].rstrip(b"\\") + (b"\\\\" if taken["close"] else b"")
            return kept, start + taken.start() + len(taken["close"] or b"")
        elif b"[" in value or not _MORE_SGF.match(self.text, match.end()):
            end = self._stray_bracket(match.end())
        if end is None:
            return value, match.end()
        self._warn(f"{label} holds an unescaped ']'; kept it as text")
        return re.sub(rb"(?s)(\\.)|\]", lambda m: m[1] or b"\\]", self.text[start:end]), end + 1

    def _is_missed(self, taken: re.Match[bytes], value: re.Match[bytes]) -> bool:
        """Text may end like a property. It is one if the record would otherwise lack it."""
        start, end = value.span()
        if name := taken["header"]:
            nearby = self.text[max(0, start - 1000) : start] + self.text[end : end + 1000]
            return name + b"[" not in nearby
        before = _MOVE.findall(self.text, max(0, start - 200), start)[-1:]
        after = _NEXT_MOVE.match(self.text, end)
        neighbours = before + ([after[1]] if after else [])
        return bool(neighbours) and taken["move"] not in neighbours

    def _stray_bracket(self, at: int) -> int | None:
        """The next "]" that closes nothing and has SGF after it, unless a move comes first."""
        if at < self._no_stray_bracket_before:
            return None
        depth = 0
        stop = len(self.text)
        for token in _BRACKET_OR_MOVE.finditer(self.text, at):
            if token[0] == b"[":
                depth += 1
            elif token[0] == b"]" and depth:
                depth -= 1
            elif token[0] == b"]":
                if _END_OF_TEXT.match(self.text, token.end()):
                    return token.start()
            elif not token[0].startswith(b"\\"):
                stop = token.start()
                break
        self._no_stray_bracket_before = stop
        return None

    def _warn(self, repair: str) -> None:
        self._line += count_lines(self.text[self._line_counted_to : self.at])
        self._line_counted_to = self.at
        self.repairs.add(f"line {self._line}: {repair}")
