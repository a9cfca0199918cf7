r"""Tygem's GIB. Points count from 0 at the top left, and komi and margins are in tenths.

\HS
\[GAMEBLACKNAME=one (1D)\]
\[GAMEINFOMAIN=GRLT:1,ZIPSU:25,GONGJE:65\]     how it ended, the margin, the komi
\HE
\GS
INI 0 1 2 &4       a handicap of 2
STO 0 2 2 15 3     White (2) at column 15, row 3
SKI 0 3            a pass
\GE
"""

import re

from goeval.records.formats.draft import Draft, standard_rank

MARK = rb"\\HS\s|\\\[GAME[A-Z]+=|STO \d+ \d+ [12] \d+ \d+"
_FIELD = re.compile(r"\\?\[([A-Z]++)=(.*?)\\?\]")
_STONE = re.compile(r"STO\s+\S+\s+\S+\s+([12])\s+([0-9]{1,3})\s+([0-9]{1,3})(?!\S)")
_ENDINGS = {"0": "B+", "1": "W+", "3": "B+R", "4": "W+R", "7": "B+T", "8": "W+T"}
_TAGS = {"W": "GRLT", "Z": "ZIPSU", "G": "GONGJE"}  # GAMETAG's letters


def read(lines: list[str]) -> Draft:
    draft = Draft()
    fields = {match[1]: match[2].strip() for match in map(_FIELD.fullmatch, lines) if match}
    _read_header(draft, fields)
    played = [line for line in lines if line.startswith(("STO", "SKI", "INI", "\\GE"))]
    draft.is_cut = not (played and played[-1].startswith("\\GE"))
    if draft.is_cut and played and played[-1] == lines[-1]:
        played.pop()  # with no line end after it, "15 1" may be the start of "15 16"
    for line in played:
        words = line.split()
        if words[0] == "INI" and len(words) > 3 and not draft.moves:
            draft.place_handicap(words[3])
        elif words[0] == "SKI":
            draft.play(None, "", line)
        elif stone := _STONE.match(line):
            draft.play("BW"[int(stone[1]) - 1], draft.point(int(stone[2]), int(stone[3])), line)
        elif words[0] == "STO":
            draft.play(None, None, line)
    return draft


def _read_header(draft: Draft, fields: dict[str, str]) -> None:
    for colour, side in ("B", "BLACK"), ("W", "WHITE"):
        whole = fields.get(f"GAME{side}NAME", "")
        name, _, rank = whole.removesuffix(")").rpartition("(")
        if not standard_rank(rank):
            name, rank = whole, standard_rank(fields.get(f"GAME{side}LEVEL", "")) or ""
        draft.set_player(colour, name, rank)
    # A fact may stand in any of three places.
    tags = re.findall(r"(?:^|,)([WZG])(-?[0-9]+)(?=,|$)", fields.get("GAMETAG", ""))
    facts = {_TAGS[letter]: value for letter, value in tags}
    facts |= {name: fields[f"GAME{name}"] for name in _TAGS.values() if fields.get(f"GAME{name}")}
    facts |= re.findall(r"(?:^|,)([A-Z]+):([^,]+)", fields.get("GAMEINFOMAIN", ""))
    draft.set_size(facts.get("LINE", "19"))
    if (komi := _tenths(facts.get("GONGJE", ""))) is not None:
        draft.set_komi(komi)
    elif "GONGJE" in facts:
        draft.warnings.add(f"the komi {facts['GONGJE']!r:.40} is not a number; it is unknown")
    result = _ENDINGS.get(facts.get("GRLT", ""), "")
    if result.endswith("+") and (margin := _tenths(facts.get("ZIPSU", ""))):
        result += f"{margin:g}"
    # 0 is also what an unfinished game has.
    draft.set_result(result if result[2:] else fields.get("GAMERESULT", ""))
    if (reverse := facts.get("DUM", fields.get("GAMEDUM", ""))).strip("0"):
        draft.warnings.add(f"did not apply the komi DUM:{reverse:.20}, whose unit is unknown")
    draft.set("GN", fields.get("GAMENAME"))
    draft.set("PC", fields.get("GAMEPLACE"))
    draft.set_date(fields.get("GAMEDATE", ""))


def _tenths(text: str) -> float | None:
    return int(text) / 10 if re.fullmatch("-?[0-9]{1,5}", text) else None
