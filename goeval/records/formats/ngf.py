"""WBaduk's and Cyberoro's NGF: a header whose lines mean what their places say, then moves.

In `PMABBQEEQ`, AB is the move's number, B its colour, and QE its column and row, from B at the
top left. AA is a pass.
"""

import re

from goeval.errors import GoevalError
from goeval.records.formats.draft import Draft, standard_rank

_MOVE = re.compile(r"PM(..)([BW])(.)(.)")
WHOLE_MOVE = "PM[A-Z]{2}[BW][A-Z]{4}"
_HEADER = (
    "title", "size", "white", "black", "place", "handicap", "", "komi", "date", "",
    "result", "moves",
)  # fmt: skip
# An older layout, in which each line starts with GI.
_OLD_HEADER = ("title", "white", "black", "", "", "date", "size", "handicap", "", "komi", "moves")


def read(lines: list[str]) -> Draft:
    draft = Draft()
    first = next((i for i, line in enumerate(lines) if re.fullmatch(WHOLE_MOVE, line)), len(lines))
    header = _header(lines[:first])
    for line in lines[first:]:
        if line.startswith("ID") and "[EndTxt]" in line:  # a comment; the last gives the result
            header["last comment"] = line.partition("]")[2]
    _read_header(draft, header)
    if "result" not in header:
        draft.warnings.add("this NGF layout does not say who is Black; took the second player")
    moves = [line for line in lines[first:] if line.startswith("PM")]
    if moves and moves[-1] == lines[-1] and not _MOVE.match(moves[-1]):
        moves.pop()
        draft.is_cut = True
    for line in moves:
        if not (move := _MOVE.match(line)):
            draft.play(None, None, line)
        elif draft.moves and line[:4] == moves[0][:4] and len(draft.moves) % 26**2:
            draft.warnings.add(f"another game follows move {len(draft.moves)}; ignored it")
            break
        else:
            point = draft.point(ord(move[3]) - ord("B"), ord(move[4]) - ord("B"))
            draft.play(move[2], "" if move[3] + move[4] == "AA" else point, line)
    draft.expect_moves(header.get("moves", ""))
    return draft


def _header(lines: list[str]) -> dict[str, str]:
    filled = [line for line in lines if line]
    if len(filled) > len(_OLD_HEADER) // 2 and all(line.startswith("GI") for line in filled):
        return dict(zip(_OLD_HEADER, (line[2:].strip() for line in filled), strict=False))
    # Blank lines are empty fields, such as the title, unless the header is whole without them.
    lines = filled if len(filled) >= len(_HEADER) else lines
    sizes = [i for i, line in enumerate(lines) if re.fullmatch("[0-9]{1,2}", line)]
    lines = ["", *lines][1 if 1 in sizes else min(sizes, default=len(lines)) :]
    if len(lines) < len(_HEADER):
        raise GoevalError(f"the NGF header lacks some of its {len(_HEADER)} lines")
    return dict(zip(_HEADER, lines, strict=False))


def _read_header(draft: Draft, header: dict[str, str]) -> None:
    draft.set_size(header.get("size", ""))
    for colour, side in ("B", "black"), ("W", "white"):
        name, _, rank = header[side].replace("\t", " ").rpartition(" ")
        draft.set_player(colour, *((name, rank) if standard_rank(rank) else (header[side], "")))
    draft.place_handicap(header.get("handicap", ""))
    komi = header.get("komi", "")
    if re.fullmatch(r"-?[0-9]{1,3}(\.[0-9]+)?", komi):
        # An even game's half point goes unwritten.
        draft.set_komi(float(komi) + 0.5 * ("." not in komi and "HA" not in draft.root.raw))
    else:
        draft.warnings.add(f"the komi {komi!r:.40} is not a number; it is unknown")
    draft.set_result(header.get("result", header.get("last comment", "")))
    draft.set("GN", header["title"])
    draft.set("PC", header.get("place"))
    draft.set_date(header.get("date", ""))
