"""Pandanet's UGF and UGI: sections, of which two hold the game.

[Header]
Hdcp=2,0.50        handicap and komi
Winner=W,3.50      or C for a resignation, T for time
[Data]
DD,B1,0,0          point, colour, move number (0 is setup), seconds
YA,W1,1,0          a pass
"""

import re

from goeval.errors import GoevalError
from goeval.records.formats.draft import Draft
from goeval.rules import find_rules

_MOVE = re.compile(r"([A-Z])([A-Z]) *, *([BW])[0-9]* *, *([0-9]{1,7}) *(?:,|$)")


def read(lines: list[str]) -> Draft:
    sections: dict[str, list[str]] = {}
    section: list[str] = []
    for line in filter(None, lines):
        if re.fullmatch(r"\[\w+\]", line):
            sections.setdefault(line.lower(), section := [])
        else:
            section.append(line)
    header = {
        name.strip().lower(): value.strip()
        for name, _, value in (line.partition("=") for line in sections.get("[header]", ()))
    }
    if header.get("crypt", "0")[:1] not in ("0", ""):
        raise GoevalError("this UGF record is encrypted; save it as SGF in the server's own client")
    draft = Draft()
    draft.is_cut = "[data]" not in sections
    _read_header(draft, header)
    is_top_first = header.get("coordinatetype", "").upper() == "JPN"
    for line in sections.get("[data]", ()):
        if not (move := _MOVE.match(line.upper())):
            if line == lines[-1]:
                draft.is_cut = True
            elif not re.match(r"..,MK", line):  # a mark
                draft.play(None, None, line)
            continue
        column, row = (ord(letter) - ord("A") for letter in move.group(1, 2))
        point = draft.point(column, row if is_top_first else draft.size - 1 - row)
        if int(move[4]) == 0 and point and not draft.moves:
            draft.root.add(f"A{move[3]}", point)
        else:
            draft.play(move[3], "" if point is None and move[1] in "YZ" else point, line)
    draft.expect_moves(header.get("moves", ""))
    return draft


def _read_header(draft: Draft, header: dict[str, str]) -> None:
    def parts(name: str) -> list[str]:
        return [*(part.strip() for part in header.get(name, "").split(",")), ""][:2]

    draft.set_size(header.get("size") or "19")
    for colour in "BW":
        draft.set_player(colour, *parts(f"player{colour.lower()}"))
    handicap, komi = parts("hdcp")
    draft.set("HA", handicap if handicap not in ("0", "1") else None)
    draft.set("KM", komi)
    rules = header.get("rule", "")
    draft.set("RU", known.name.title() if (known := find_rules(rules)) else rules)
    winner, margin = parts("winner")
    if winner in ("B", "W", "D"):
        draft.set_result("0" if winner == "D" else f"{winner}+{'R' if margin == 'C' else margin}")
    draft.set("GN", " ".join(header.get("title", "").replace(",", " ").split()))
    draft.set("PC", header.get("place"))
    draft.set_date(parts("date")[0])
