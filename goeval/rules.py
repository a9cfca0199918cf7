"""How each rule set counts a game."""

import re
from dataclasses import dataclass
from typing import Literal

from goeval.errors import GoevalError


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    counts_territory: bool = False  # and prisoners, instead of area
    counts_seki: bool = True  # the eyes of groups in seki are points
    compensation: Literal["0", "N", "N-1"] = "0"  # White's points for N handicap stones

    def compensation_for(self, handicap: int) -> int:
        if handicap < 2 or self.compensation == "0":
            return 0
        return handicap - (self.compensation == "N-1")


AREA = Rules("area")  # for a game that names no rules
_SPELLINGS = {
    Rules("chinese", compensation="N"): r"chinese|china|\bcn\b|\bzh\b|中[国國]",
    Rules("japanese", True, counts_seki=False): r"japan|\bjp\b|\bja\b|日本",
    Rules("korean", True, counts_seki=False): r"korea|\bkr\b|\bko$|한국|[韩韓][国國]",
    Rules("aga", compensation="N-1"): r"\b(aga|bga|french)\b",
    Rules("nz"): r"\bnz\b|new.?zealand",
    Rules("tromp-taylor"): r"tromp|^tt\b",
    Rules("ing", compensation="N"): r"\b(ing|goe)\b|[应應]氏",
    AREA: r"^area$",
}
# KataGo writes its rules as in "koSIMPLEscoreTERRITORYtaxSEKIsui0whbN".
_KATAGO = re.compile(r"ko[A-Z]+score(AREA|TERRITORY)tax(NONE|SEKI)sui[01](?:whb(N-1|N))?")


def find_rules(text: str) -> Rules | None:
    """The rules that an SGF `RU` or a user names, in any of the usual spellings."""
    if found := _KATAGO.match(text):
        return custom_rules(found[1], found[2], found[3] or "0")
    text = text.strip().lower()
    return next((rules for rules, name in _SPELLINGS.items() if re.search(name, text)), None)


def parse_rules(text: str) -> Rules:
    rules = find_rules(text) if isinstance(text, str) else None
    if rules is None:
        names = ", ".join(rules.name for rules in _SPELLINGS)
        raise GoevalError(f"{text!r:.40} names no rules: use one of {names}")
    return rules


def custom_rules(scoring: object, tax: object, compensation: object) -> Rules:
    """From the values of KataGo's `scoring`, `tax` and `whiteHandicapBonus`."""
    for value, known in (
        (scoring, ("AREA", "TERRITORY")),
        (tax, ("NONE", "SEKI")),
        (compensation, ("0", "N", "N-1")),
    ):
        if value not in known:
            raise GoevalError(f"cannot count with {value!r:.40}: use {' or '.join(known)}")
    return Rules(
        str(scoring).lower(),
        counts_territory=scoring == "TERRITORY",
        counts_seki=tax == "NONE",
        compensation="N" if compensation == "N" else "N-1" if compensation == "N-1" else "0",
    )
