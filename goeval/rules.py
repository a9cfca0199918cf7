"""How each rule set counts a game, and the terms on which one was played."""

import json
import re
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from goeval.errors import GoevalError


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    counts_territory: bool = False  # and prisoners, instead of area
    counts_seki: bool = True  # the eyes of groups in seki are points
    compensation: Literal["0", "N", "N-1"] = "0"  # White's points for N handicap stones
    has_group_tax: bool = False  # two points of each group's territory do not count
    has_button: bool = False  # half a point for the first to pass
    black_wins_ties: bool = False
    allows_suicide: bool = False

    def __str__(self) -> str:
        if self.name in ("area", "territory"):
            return self.name
        name = self.name.upper() if self.name in ("aga", "nz") else self.name.title()
        return f"{name.lower() if self.has_group_tax else name} rules"


AREA = Rules("area")
CHINESE = Rules("chinese", compensation="N")
JAPANESE = Rules("japanese", counts_territory=True, counts_seki=False)
KOREAN = replace(JAPANESE, name="korean")
AGA = Rules("aga", compensation="N-1")
ING = Rules("ing", compensation="N", black_wins_ties=True, allows_suicide=True)
TROMP_TAYLOR = Rules("tromp-taylor", allows_suicide=True)
_SPELLINGS = {  # the first that fits
    replace(JAPANESE, name="ancient-territory", has_group_tax=True): r"ancient.?territory",
    Rules("stone-scoring", counts_seki=False, has_group_tax=True): (
        r"ancient|\bold chin|stone.?(scor|count)|group.?tax|[还還]棋[头頭]|明清|古[棋代]"
    ),
    CHINESE: r"chinese|china|\b(cn|chn|zh)\b|中[国國]|중국",
    JAPANESE: r"japan|\b(jp|jpn|ja|jap)\b|日本|일본",
    KOREAN: r"korea|\b(kr|kor)\b|^ko$|한국|[韩韓][国國]",
    AGA: r"\b(aga|bga|french)\b",
    Rules("nz", allows_suicide=True): r"\bnz\b|new.?zealand",
    TROMP_TAYLOR: r"tromp|^tt\b",
    ING: r"\b(ing|goe)\b|[应應]氏",
    AREA: r"^area\b",
    replace(JAPANESE, name="territory"): r"^territory\b",
}
# KataGo writes its rules as in "koSIMPLEscoreAREAtaxSEKIsui0button1whbN".
_KATAGO = re.compile(
    r"ko[A-Z]+score(?P<scoring>AREA|TERRITORY)tax(?P<tax>NONE|SEKI|ALL)"
    r"sui(?:0|(?P<suicide>1))(?:button0|(?P<hasButton>button1))?"
    r"(?:whb(?P<whiteHandicapBonus>N-1|N))?"
)


@dataclass(frozen=True, slots=True)
class Terms:
    """What a game is counted by. A `Record` works out its own, and every command takes those."""

    rules: Rules = AREA
    komi: float = 0.0
    handicap: int = 0
    result: str | None = None  # as recorded, but in SGF's form and in points
    # By the name of each of those that the record does not state, a sentence that says so.
    inferred: dict[str, str] = field(default_factory=dict, compare=False)

    def overruled(
        self, rules: Rules | None, komi: float | None = None, handicap: int | None = None
    ) -> "Terms":
        """With what a user gives in place of the record's."""
        terms: dict[str, Any] = {"rules": rules, "komi": komi, "handicap": handicap}
        given = {name: value for name, value in terms.items() if value is not None}
        inferred = {name: words for name, words in self.inferred.items() if name not in given}
        return replace(self, **given, inferred=inferred)

    @property
    def compensation(self) -> int:
        if self.handicap < 2 or self.rules.compensation == "0":
            return 0
        return self.handicap - (self.rules.compensation == "N-1")

    @property
    def whole_komi(self) -> float:
        return self.komi + self.compensation


def find_rules(text: str) -> Rules | None:
    """The rules that an SGF `RU` or a user names, in any of the usual spellings."""
    try:
        return parse_rules(text)
    except GoevalError:
        return None


def parse_rules(text: str) -> Rules:
    """By name, or in either of KataGo's forms."""
    name = text.strip() if isinstance(text, str) else ""
    if name.startswith("{"):
        try:
            given = json.loads(name)
        except (ValueError, RecursionError):
            raise GoevalError(f"syntax error: {text!r:.60} is not JSON") from None
        return _katago_rules(given)
    if found := _KATAGO.match(name):
        return _katago_rules({key: value for key, value in found.groupdict().items() if value})
    name = name.lower().replace("_", " ")
    for rules, spellings in _SPELLINGS.items():
        if re.search(spellings, name):
            return replace(rules, has_button="button" in name and not rules.counts_territory)
    names = ", ".join(sorted(rules.name for rules in _SPELLINGS))
    raise GoevalError(f"{text!r:.40} names no rules: use one of {names}")


def _katago_rules(given: dict[str, Any]) -> Rules:
    def chosen(key: str, *known: str) -> Any:
        if (value := str(given.get(key, known[0])).upper()) not in known:
            raise GoevalError(f"cannot count with {value!r:.40}: use {' or '.join(known)}")
        return value

    def is_on(key: str) -> bool:
        return given.get(key, False) not in (False, "false")

    is_territory = chosen("scoring", "AREA", "TERRITORY") == "TERRITORY"
    tax = chosen("tax", *(("SEKI", "NONE") if is_territory else ("NONE", "SEKI")), "ALL")
    if is_territory and is_on("hasButton"):
        raise GoevalError("a button is for counting by area, not by territory")
    return Rules(
        "territory" if is_territory else "area",
        counts_territory=is_territory,
        counts_seki=tax == "NONE",
        compensation=chosen("whiteHandicapBonus", "0", "N", "N-1"),
        has_group_tax=tax == "ALL",
        has_button=is_on("hasButton"),
        allows_suicide=is_on("suicide"),
    )
