"""Payoff tables from CSV files, as spreadsheets save them."""

import csv
import io
import os
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import BinaryIO, Literal

from goeval.errors import GoevalError, expect
from goeval.theory.matrix import MatrixGame
from goeval.theory.numbers import brief, number

Labels = Literal["none", "rows", "columns", "both"]

_MOST_BYTES = 20_000_000
_SAMPLE = 10_000  # characters, to find the separator by
# Ties go to the first, since commas and spaces occur within numbers too.
_SEPARATORS = ";\t|, "
# A group of digits never starts with 0, which is how 0,125 is known to be a decimal.
_GROUPED = {
    decimal: re.compile(rf"[-−+]?[1-9]\d{{0,2}}(?:[{group} ]\d{{3}})+(?:[{decimal}]\d*)?")
    for decimal, group in (".,", ",.")
}
# Not broken payoffs, such as dates, n/a, errors or symbols like x.
_WORDS = re.compile(r"|(?!(nan|inf|infinity|null|none|true|false)$)[^\W\d]{3}\D*", re.IGNORECASE)
_SUMMARY = re.compile(
    r"(grand |sub)?totals?:?|summ?e?|average|(row|col|column) ?(min|max)(imum|ima)?", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class _Row:
    line: int
    cells: list[str]


def read_matrix(
    source: str | os.PathLike[str] | BinaryIO,
    *,
    decimal: Literal[".", ","] | None = None,
    labels: Labels | None = None,
) -> MatrixGame:
    """Reads the row player's payoffs, exactly, from a path or a binary file.

    The encoding, separator, decimal mark and labels are worked out. Where a file can be read in
    two ways it is refused, and `decimal` or `labels` settles the matter.
    """
    if decimal not in (None, ".", ","):
        raise GoevalError(f"the decimal mark is '.' or ',', not {brief(decimal)}")
    if labels not in (None, "none", "rows", "columns", "both"):
        raise GoevalError(f"labels is none, rows, columns or both, not {brief(labels)}")
    if not (isinstance(source, str | os.PathLike) or hasattr(source, "read")):
        raise GoevalError(f"give a path or a binary file, not {brief(source)}")
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "the table")
    try:
        if isinstance(source, str | os.PathLike):
            with open(source, "rb") as file:
                data = file.read(_MOST_BYTES + 1)
        else:
            data = source.read(_MOST_BYTES + 1)
            expect(data, bytes, "the file must be opened in binary mode, to give bytes")
        text = _decode(data)
        separator = max(_SEPARATORS, key=lambda each: _numbers_in(_rows(text[:_SAMPLE], each)))
        return _game(_table(_rows(text, separator)), separator, decimal, labels)
    except OSError as error:
        raise GoevalError(f"{name}: cannot read: {error.strerror or error}") from None
    except (GoevalError, csv.Error) as error:
        raise GoevalError(f"{name}: {error}") from None


def _decode(data: bytes) -> str:
    if len(data) > _MOST_BYTES:
        raise GoevalError(f"is larger than {_MOST_BYTES // 10**6} MB")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise GoevalError("is a workbook or an archive; save the sheet as CSV")
    import chardet

    found = chardet.detect(data, encoding_era=chardet.EncodingEra.MODERN_WEB, compat_names=False)
    if "\0" in (text := data.decode(found["encoding"] or "utf-8", "replace")):
        raise GoevalError("is not a text file")
    return text.rstrip("\x1a")  # the end-of-file mark of DOS


def _value(cell: str, decimal: str) -> Fraction | None:
    """The number in a cell whose decimal mark is "." or ",", if it holds one."""
    group = "," if decimal == "." else "."
    if _GROUPED[decimal].fullmatch(cell):
        cell = cell.replace(group, "").replace(" ", "")
    try:
        return None if group in cell else Fraction(number(cell.replace(",", "."), "a cell"))
    except GoevalError:
        return None


def _numbers_in(rows: list[_Row]) -> int:
    cells = (cell for row in rows if len(row.cells) > 1 for cell in row.cells)
    return sum(_value(cell, ".") is not None or _value(cell, ",") is not None for cell in cells)


def _is_number(cell: str) -> bool:
    """Or meant for one, as $1.50 is, which must be refused and not taken for a name."""
    return bool(re.fullmatch(r"\W*\d[\W\d]*(?:[eE][-+]?\d+)?", cell))


def _rows(text: str, separator: str) -> list[_Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return [_Row(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]


def _has_payoffs(row: _Row) -> bool:
    return any(map(_is_number, row.cells))


def _table(rows: list[_Row]) -> list[_Row]:
    """The header and the payoffs, without titles, notes, empty rows and empty columns."""
    numeric = [k for k, row in enumerate(rows) if _has_payoffs(row)]
    if not numeric:
        raise GoevalError("holds no numbers, so it is not a payoff table")
    # Text right under the payoffs may be a broken row; only a gap shows it to be a note.
    end = next((k for k in range(numeric[-1], len(rows)) if not any(rows[k].cells)), len(rows))
    body = [row for row in rows[numeric[0] : end] if any(row.cells)]
    # The header is the last row above that has several names; a title has one, and units repeat.
    enough = min(2, sum(map(_is_number, body[0].cells)))
    body[:0] = [row for row in rows[: numeric[0]] if len({*row.cells} - {""}) >= enough][-1:]
    width = max(len(row.cells) for row in body)
    used = [j for j in range(width) if any(j < len(row.cells) and row.cells[j] for row in body)]
    if len(body) > 2 and not _has_payoffs(body[0]) and all(len(r.cells) == width for r in body):
        # Under a header, the names may be in any column of words, and further ones are remarks.
        below = {j: [row.cells[j] for row in body[1:]] for j in used}
        worded = [j for j in used if any(below[j]) and all(map(_WORDS.fullmatch, below[j]))]
        if worded and (rest := [j for j in used if j not in worded]):
            is_named = not body[0].cells[rest[0]] or not _is_number(below[rest[0]][0])
            used = rest if is_named and rest[0] < worded[0] else [worded[0], *rest]
    return [_Row(row.line, [row.cells[j] for j in used if j < len(row.cells)]) for row in body]


def _counts_up(cells: list[str]) -> bool:
    return len(cells) > 1 and any(
        cells == [str(first + k) for k in range(len(cells))] for first in (0, 1)
    )


def _guess_labels(table: list[_Row]) -> Labels:
    (corner, *top), below = table[0].cells, table[1:]
    if below and not corner:
        side = [row.cells[0] for row in below]
        if all(map(_is_number, top + side)) and not (_counts_up(top) and _counts_up(side)):
            raise GoevalError(
                f"line {table[0].line}: the first payoff is missing. If the first row and column "
                "are labels, say --labels both"
            )
        return "both"
    header = bool(below) and not _has_payoffs(table[0])
    side = [row.cells[0] for row in (below if header else table)]
    named = not any(map(_is_number, side))
    if header and len(top) + 2 == len(below[0].cells) and (named or _counts_up(side)):
        return "both"  # a header with no corner cell, as R writes it
    # Under a word in the corner, 1, 2, 3… may number the choices or be payoffs.
    numbered_rows = len(top) > 1 and _counts_up([row.cells[0] for row in below])
    numbered_columns = len(below) > 1 and _counts_up(top)
    if not _is_number(corner) and (numbered_rows or numbered_columns):
        if not header and not named:
            return "both"
        raise GoevalError(
            f"the first {'column' if header else 'row'} counts upwards, so it may hold labels or "
            f"payoffs: say --labels both, or --labels {'columns' if header else 'rows'}"
        )
    if header:
        return "both" if named else "columns"
    return "rows" if named else "none"


def _guess_decimal(body: list[_Row], separator: str) -> str:
    doubtful = None
    for row in body:
        for cell in row.cells:
            if "." in cell or "," in cell:
                point, comma = _value(cell, "."), _value(cell, ",")
                if (point is None) != (comma is None):
                    return "." if comma is None else ","
                # 1.234 between commas and 1,234 between semicolons are decimals by convention.
                if point != comma and ("," in cell) != (separator == ";"):
                    doubtful = doubtful or (row.line, cell, point, comma)
    if doubtful:
        line, cell, point, comma = doubtful
        raise GoevalError(
            f"line {line}: {cell!r} may mean {float(point or 0):g} or {float(comma or 0):g}: "
            "say --decimal . or --decimal ,"
        )
    return "," if separator == ";" else "."


def _game(
    table: list[_Row], separator: str, decimal: str | None, labels: Labels | None
) -> MatrixGame:
    labels = labels or _guess_labels(table)
    header = table.pop(0) if labels in ("columns", "both") else None
    skip = int(labels in ("rows", "both"))
    body = [_Row(row.line, row.cells[skip:]) for row in table]
    if not any(row.cells for row in body):
        raise GoevalError("holds labels but no payoffs")
    width = len(body[0].cells)
    for row in body:
        if len(row.cells) != width:
            raise GoevalError(
                f"the table is ragged: line {row.line} has {len(row.cells)} payoffs "
                f"and line {body[0].line} has {width}"
            )
    if header and len(header.cells) not in (width, width + skip):
        raise GoevalError(
            f"the table is ragged: the header on line {header.line} has {len(header.cells)} cells "
            f"and line {body[0].line} has {width + skip}"
        )
    rows = _names([row.cells[0] for row in table], "row") if skip else None
    columns = _names(header.cells[-width:], "column") if header else None
    mark = decimal or _guess_decimal(body, separator)
    payoffs = [[_payoff(cell, mark, row.line) for cell in row.cells] for row in body]
    return MatrixGame(payoffs, rows=rows, columns=columns)


def _names(cells: list[str], what: str) -> list[str]:
    if _SUMMARY.fullmatch(cells[-1]):
        raise GoevalError(
            f"the last {what}, {cells[-1]!r}, looks like a summary: delete it, "
            "or rename it if it is a choice"
        )
    return [cell or str(k) for k, cell in enumerate(cells, 1)]


def _payoff(cell: str, decimal: str, line: int) -> Fraction:
    value = _value(cell, decimal)
    if value is not None:
        return value
    if not cell:
        raise GoevalError(f"line {line}: a payoff is missing")
    if _value(cell, "," if decimal == "." else ".") is not None:
        hint = f" with {decimal!r} as the decimal mark"
    elif re.fullmatch(r"\(?[-−+\d./]+ ?[,;] ?[-−+\d./]+\)?", cell):
        hint = "; the game is zero-sum, so give only the row player's payoff"
    else:
        hint = " such as 2, -0.6 or 3/5; format the cells as plain numbers, or fractions as text"
    raise GoevalError(f"line {line}: {brief(cell)} is not a number{hint}")
