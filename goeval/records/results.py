"""A game's result, from SGF's form or from English, Chinese, Japanese or Korean words."""

import re
import unicodedata

_FRACTIONS = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4"})
# Numbers that are no margin: markup, colour codes, move counts, dates and clock times.
_ASIDES = re.compile(
    r"<[^<>]*>|(?:#|0x)[0-9a-f]{6,8}|\[[\d, ]*\]|\d+ ?(?:moves?\b|手|수)|\bmoves?:? ?\d+"
    r"|\d+(?:[-:]\d+)+"
)
_SIDE = re.compile(r"(black|^b(?= ?\+)|[黑黒흑])|white|^w(?= ?\+)|[白백]")
_WINS = re.compile(r"^ ?(?:\+|by )|\bw[io]n|[胜勝승]")
_LOSES = re.compile(r"\blos[est]|resign(s|ed)?\b|forfeit|timed|out of time|[负負敗败패输輸]|投了")
_ENDINGS = {
    "R": r"resign|\+ ?r|中[盘盤押]|[认認][输輸]|投了|불계",
    "T": r"time|\+ ?t|[时時][间間]|超[时時]|시간",
    "F": r"forfeit|\+ ?f",
}
_AMOUNT = re.compile(
    r"(?P<after>\+|\bby|\bwins|\bwon|[胜勝]ち?|승)? ?(?<![\d.,])(?=[\d半반])"
    r"(?P<whole>\d{1,3}(?:[.,]\d+)?(?![\d/]))?[ 又]*(?:(?P<top>[13])/(?P<bottom>[24]))?"
    r" ?(?P<unit>points?|pts?|moku|stones?|[目집点點子])? ?(?P<half>[半반]子?)?"
)
_SIGNS = ("after", "unit", "half", "top")  # that an amount is the margin


def standard_result(text: str) -> str | None:
    """Such as "W+6.5", in points, or "B+R", "B+" or "0". None if it is unclear."""
    text = unicodedata.normalize("NFKC", text[:200].translate(_FRACTIONS)).lower()
    text = _ASIDES.sub(" ", text).strip()
    if re.search(r"^0$|\bdraw|jigo|和棋|持碁|무승부", text):
        return "0"
    margins = {_points(m) for m in _AMOUNT.finditer(text) if any(m.group(*_SIGNS))} - {0}
    ending = next((end for end, words in _ENDINGS.items() if re.search(words, text)), "")
    if len(winners := _winners(text, bool(margins or ending))) != 1 or len(margins) > 1:
        return None
    if not (margins or ending) and re.search("[1-9]", text):
        return None
    return f"{winners.pop()}+{margins.pop():g}" if margins else f"{winners.pop()}+{ending}"


def recorded_lead(result: str | None) -> float | None:
    """Black's, from a standard result, if it was counted."""
    if counted := re.fullmatch(r"([BW])\+([\d.]+)", result or ""):
        return float(counted[2]) * (1 if counted[1] == "B" else -1)
    return 0.0 if result == "0" else None


def _winners(text: str, says_how: bool) -> set[str]:
    """By what is said of each side. A result that only names one, and how it ended, is a win."""
    sides = list(_SIDE.finditer(text))
    found = set()
    for side, clause in zip(sides, _SIDE.split(text)[2::2], strict=True):
        named, other = "BW" if side[1] else "WB"
        if _WINS.search(clause):
            found.add(named)
        elif _LOSES.search(clause):
            found.add(other)
        elif says_how and len(sides) == 1 and not re.search(_ENDINGS["T"] + "|resign", clause):
            found.add(named)
    return found


def _points(amount: re.Match[str]) -> float:
    """A Chinese count is in stones, each worth two points. Only stones come in quarters."""
    size = float((amount["whole"] or "0").replace(",", ".")) + (0.5 if amount["half"] else 0)
    size += int(amount["top"] or 0) / int(amount["bottom"] or 1)
    return size * 2 if size % 0.5 == 0.25 or re.search("子|stone", amount[0]) else size
