"""The rules, komi, handicap and result of a record, from everything that it tells."""

import re
from dataclasses import replace

from goeval.go.budget import Budget
from goeval.go.counting import final_count, lead_of
from goeval.records.line import Line
from goeval.records.results import recorded_lead, standard_result
from goeval.rules import AGA, AREA, CHINESE, ING, JAPANESE, KOREAN, TROMP_TAYLOR, Rules, Terms

_FOX = re.compile(r"foxwq|野狐|\bfox (?:go|weiqi)", re.I)
_SERVERS = {  # those that count in one way only
    "IGS": (r"\bigs\b|pandanet", JAPANESE),
    "NNGS": (r"nngs|\bwing\b", JAPANESE),
    "Tygem": (r"tygem|타이젬|弈城", KOREAN),
    "WBaduk": (r"wbaduk|cyberoro|사이버오로", KOREAN),
    "CGOS": (r"cgos|computer go server", TROMP_TAYLOR),
}
_AREA_KOMIS = {7.0: AREA, 7.5: CHINESE, 8.0: ING}
_KOMIS_IN_STONES = (2.75, 3.25, 3.75)
_LEAST_EVEN_KOMI = 5.5
_NODES = 2_000  # for the count that tells the rules apart


def stated_terms(line: Line) -> Terms:
    """All but the rules that go unnamed, which can take a count of the game to find."""
    header, handicap, inferred = line.header, line.handicap[0], {}
    written, komi = header.result or "", header.komi or 0.0
    result, is_fox = standard_result(written), _FOX.search(header.origin)
    is_chinese = header.named_rules == CHINESE or (not header.named_rules and komi == 7.5)
    if handicap != header.handicap and handicap:
        inferred["handicap"] = f"Took Black's first {handicap} stones for a handicap."
    if komi in _KOMIS_IN_STONES and (is_chinese or (result and not header.named_rules)):
        komi *= 2
        inferred["komi"] = f"Took the komi to be in stones, and so {komi:g} points."
    if result and (plain := re.fullmatch(r"([BW]\+)(\d+(?:\.\d+)?)", written)):
        margin = float(plain[2])
        is_in_stones = (is_fox and is_chinese) or (margin + komi) % 0.5 == 0.25
        result = f"{plain[1]}{margin * (2 if is_in_stones else 1):g}" if margin else result
        if is_in_stones:
            inferred["result"] = f"Took the margin to be in stones, and so {result} in points."
    # A half point in the margin shows that the komi was given after all.
    if is_fox and handicap and komi >= _LEAST_EVEN_KOMI and not (recorded_lead(result) or 0) % 1:
        inferred["komi"] = f"Left out the komi of {komi:g}, which Fox writes in any game."
        komi = 0.0
    if header.komi is None and line.is_game:
        inferred["komi"] = "The record gives no komi; counted none."
    return Terms(header.named_rules or AREA, komi, handicap, result, inferred)


def with_rules(terms: Terms, line: Line) -> Terms:
    """A diagram is counted by area, since it does not show the prisoners."""
    if line.header.named_rules or not line.is_game:
        return terms
    origin = line.header.origin.lower()
    served = [(r, f", as on {name}") for name, (at, r) in _SERVERS.items() if re.search(at, origin)]
    rules, reason = served[0] if served else _counted(terms.overruled(_usual(terms, line)), line)
    sentence = f"The record names no rules; chose {rules}{reason}."
    return replace(terms, rules=rules, inferred={"rules": sentence} | terms.inferred)


def _usual(terms: Terms, line: Line) -> Rules:
    komi = line.header.komi
    if komi in _KOMIS_IN_STONES or "result" in terms.inferred or "子" in (line.header.result or ""):
        return CHINESE
    is_bare = not (komi or terms.handicap or recorded_lead(terms.result))
    return _AREA_KOMIS.get(komi or 0, AREA if is_bare else JAPANESE)


def _counted(usual: Terms, line: Line) -> tuple[Rules, str]:
    """The usual rules, unless only others give the recorded result exactly."""
    if (recorded := recorded_lead(usual.result)) is not None and not line.fault:
        from goeval.status.scoring import score_board  # NumPy is too slow for start-up

        board = line.board(len(line.moves))
        found = score_board(board, usual, None, Budget(nodes=_NODES))
        for rules in (usual.rules, JAPANESE, CHINESE, AREA, AGA) if found.counted else ():
            counted = final_count(board, found.dead, found.seki, rules)
            if lead_of(board, counted.margin, counted.tax, usual.overruled(rules))[0] == recorded:
                return rules, ", to fit its result"
    return usual.rules, f", as is usual with a komi of {usual.komi:g}" if usual.komi else ""
