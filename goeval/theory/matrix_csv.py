"""Payoff tables from CSV files, as spreadsheets save them."""

import csv
import io
import os
import re
from fractions import Fraction
from itertools import zip_longest
from typing import BinaryIO, Literal

from goeval.errors import GoevalError, expect
from goeval.theory.matrix import MatrixGame
from goeval.theory.numbers import brief, number

Labels = Literal["none", "rows", "columns", "both"]
_Table = dict[int, list[str]]  # the cells, by line number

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
_WORDS = re.compile(r"|(?!(nan|inf|infinity|null|none|true|false)$)[^\W\d]{3}\D*", re.I)
_SUMMARY = re.compile(r"(grand |sub)?totals?:?|summ?e?|average|(row|col\w*) ?(min|max)\w*", re.I)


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
                text = _decode(file.read(_MOST_BYTES + 1))
        else:
            text = _decode(source.read(_MOST_BYTES + 1))
        separator = max(_SEPARATORS, key=lambda each: _numbers_in(_rows(text[:_SAMPLE], each)))
        return _game(_table(_rows(text, separator)), separator, decimal, labels)
    except OSError as error:
        raise GoevalError(f"{name}: cannot read: {error.strerror or error}") from None
    except (GoevalError, csv.Error) as error:
        raise GoevalError(f"{name}: {error}") from None


def _decode(data: bytes) -> str:
    expect(data, bytes, "the file must be opened in binary mode, to give bytes")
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


def _numbers_in(table: _Table) -> int:
    cells = (cell for row in table.values() if len(row) > 1 for cell in row)
    return sum(_value(cell, ".") is not None or _value(cell, ",") is not None for cell in cells)


def _has_number(*cells: str) -> bool:
    """Or what is meant for one, as $1.50 is, which must be refused and not taken for a name."""
    return any(re.fullmatch(r"\W*\d[\W\d]*(?:[eE][-+]?\d+)?", cell) for cell in cells)


def _rows(text: str, separator: str) -> _Table:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return {reader.line_num: [" ".join(c.split()) for c in row] for row in reader}  # noqa: B035


def _table(rows: _Table) -> _Table:
    """The header and the payoffs, without titles, notes, empty rows and empty columns."""
    numeric = [line for line, row in rows.items() if _has_number(*row)]
    if not numeric:
        raise GoevalError("holds no numbers, so it is not a payoff table")
    # Text right under the payoffs may be a broken row; only a gap shows it to be a note.
    end = next((n for n in rows if n > numeric[-1] and not any(rows[n])), max(rows))
    # The header is the last row above that has several names; a title has one, and units repeat.
    enough = min(2, sum(map(_has_number, rows[numeric[0]])))
    header = [n for n in rows if n < numeric[0] and len({*rows[n]} - {""}) >= enough][-1:]
    lines = [n for n in rows if numeric[0] <= n <= end and any(rows[n])]
    columns = list(zip_longest(*(rows[n] for n in header + lines), fillvalue=""))
    used = [j for j, column in enumerate(columns) if any(column)]
    if header and len(lines) > 1 and len(rows[header[0]]) == len(columns):
        # Under a header, the names may be in any column of words, and further ones are remarks.
        words = [j for j in used if any(c := columns[j][1:]) and all(map(_WORDS.fullmatch, c))]
        used = [j for j in used if j not in words]
        name, first, *_ = columns[used[0]]
        if words and (words[0] < used[0] or (name and _has_number(first))):
            used.insert(0, words[0])
    return {n: [rows[n][j] for j in used if j < len(rows[n])] for n in header + lines}


def _guess_labels(table: _Table) -> Labels:
    (corner, *top), *below = table.values()
    side = [row[0] for row in below]
    if _has_number(corner) or not (top and below):
        return "none" if _has_number(corner) else "columns" if below else "rows"
    numeric = [cells for cells in (top, side) if _has_number(*cells)]
    counts = [str(k) for k in range(max(len(top), len(side)) + 1)]
    counting = [c for c in numeric if c[1:] and c in (counts[: len(c)], counts[1 : len(c) + 1])]
    if not numeric or len(counting) == 2 or (len(numeric) == 1 and not corner):
        return "both"
    if counting and len(below[0]) > len(top) + 1:
        return "both"  # a header with no corner cell, as R writes it
    only: Labels = "rows" if _has_number(*top) else "columns"
    if not corner or (counting and top[1:] and side[1:]):
        doubt = "1, 2, 3… may be labels or payoffs" if corner else "the first payoff is missing"
        raise GoevalError(f"line {min(table)}: {doubt}: say --labels both, or --labels {only}")
    return only if len(numeric) == 1 else "none"


def _guess_decimal(body: _Table, separator: str) -> str:
    doubt = None
    for line, cell in ((n, c) for n, row in body.items() for c in row if "." in c or "," in c):
        point, comma = _value(cell, "."), _value(cell, ",")
        if (point is None) != (comma is None):
            return "." if comma is None else ","
        # 1.234 between commas and 1,234 between semicolons are decimals by convention.
        if not doubt and point and comma and point != comma and ("," in cell) != (separator == ";"):
            doubt = f"line {line}: {cell!r} may mean {float(point):g} or {float(comma):g}"
    if doubt:
        raise GoevalError(f"{doubt}: say --decimal . or --decimal ,")
    return "," if separator == ";" else "."


def _game(table: _Table, separator: str, decimal: str | None, labels: Labels | None) -> MatrixGame:
    labels = labels or _guess_labels(table)
    header = table.pop(min(table)) if labels in ("columns", "both") else None
    skip = int(labels in ("rows", "both"))
    body = {line: row[skip:] for line, row in table.items()}
    if not any(body.values()):
        raise GoevalError("holds labels but no payoffs")
    first = f"line {min(body)} has {(width := len(body[min(body)]))}"
    if line := next((line for line, row in body.items() if len(row) != width), None):
        raise GoevalError(f"it is ragged: line {line} has {len(body[line])} payoffs and {first}")
    if header and len(header) not in (width, width + skip):
        raise GoevalError(f"it is ragged: the header has {len(header)} cells and {first}")
    rows = _names([row[0] for row in table.values()], "row") if skip else None
    mark = decimal or _guess_decimal(body, separator)
    payoffs = [[_payoff(cell, mark, line) for cell in row] for line, row in body.items()]
    return MatrixGame(payoffs, rows=rows, columns=header and _names(header[-width:], "column"))


def _names(cells: list[str], what: str) -> list[str]:
    if _SUMMARY.fullmatch(last := cells[-1]):
        raise GoevalError(f"the last {what}, {last!r}, looks like a summary: delete or rename it")
    return [cell or str(k) for k, cell in enumerate(cells, 1)]


def _payoff(cell: str, decimal: str, line: int) -> Fraction:
    if (value := _value(cell, decimal)) is not None:
        return value
    if not cell:
        raise GoevalError(f"line {line}: a payoff is missing")
    raise GoevalError(
        f"line {line}: {brief(cell)} is not a number with {decimal!r} as the decimal mark: give "
        "only the row player's payoff, as a plain number, and format fractions as text"
    )
