"""The table's columns, and how each file format holds them."""

import csv
import io
import json
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from goeval.errors import GoevalError
from goeval.files import output_format

# Columns may be added at the end. Any other change needs a new version.
SCHEMA_VERSION = 1
GAME_COLUMNS = {
    "schema": "int16",
    "file": "string",
    "game": "int64",
    "columns": "int16",
    "rows": "int16",
    "black": "string",
    "white": "string",
    "komi": "float64",
    "result": "string",
}
POSITION_COLUMNS = GAME_COLUMNS | {"move": "int32", "to_play": "string", "variant": "string"}
MOVE_COLUMNS = GAME_COLUMNS | {
    "move": "int32",
    "colour": "string",
    "played": "string",
    "points": "float64",
    "best": "string",
    "phase": "string",
    "theme": "string",
    "rank": "string",
    "opponent_rank": "string",
}
STRING_COLUMNS = {
    "colour": "string",
    "stones": "string",
    "size": "int16",
    "liberties": "int16",
    "moves": "int16",
    "orders": "string",  # 21! is already too large for any integer column
    "entropy": "float64",
    "exact": "bool",
}
GROUP_COLUMNS = {"group": "string", "status": "string", "survival": "float64"}  # on request
COLUMNS = POSITION_COLUMNS | STRING_COLUMNS

Columns = dict[str, str]
Row = tuple[Any, ...]
GroupCells = tuple[str, str, float] | tuple[()]
StringRow = tuple[str, str, int, int, int | None, int, float, bool, GroupCells]
# The values that a position's rows share, and then each row's own.
PositionRows = tuple[Row, list[StringRow]]

_FORMULA_STARTS = (*"=+-@＝＋－＠", "'")
_CSV_GROUP = ",{},{},{}"
_JSON_GROUP = ', "group": "{}", "status": "{}", "survival": {}'
_ROWS_PER_GROUP = 2**15


@dataclass(frozen=True, slots=True)
class Format:
    """A file is `header`, then the `encode`d chunks, and `convert` rewrites that if need be.

    `encode` is the quick way for the many rows of strings, and `encode_rows` takes any.
    """

    header: Callable[[Columns], bytes]
    encode: Callable[[list[PositionRows], Columns], bytes]
    encode_rows: Callable[[list[Row], Columns], bytes]
    convert: Callable[[Path, Path, Columns], None] | None = None


def _as_text(value: Any) -> Any:
    """Spreadsheets run a cell that starts like a formula, even a quoted one."""
    if isinstance(value, str) and (
        value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r", "\n"))
    ):
        return f"'{value}"
    return value


def _csv_rows(rows: list[Row], columns: Columns) -> bytes:
    text = io.StringIO()
    # Quoting all text keeps "a;=1" in one cell where the separator is a semicolon.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    writer.writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode()


def _json_rows(rows: list[Row], columns: Columns) -> bytes:
    return "".join(json.dumps(dict(zip(columns, row, strict=True))) + "\n" for row in rows).encode()


def _csv(positions: list[PositionRows], columns: Columns) -> bytes:
    lines = []
    for shared, strings in positions:
        prefix = _csv_rows([shared], columns).decode().removesuffix("\n") + ","
        lines += [
            f"{prefix}{colour},{stones},{size},{liberties},{moves or ''},{orders},{entropy},"
            f"{'true' if exact else 'false'}{_CSV_GROUP.format(*group) if group else ''}\n"
            for colour, stones, size, liberties, moves, orders, entropy, exact, group in strings
        ]
    return "".join(lines).encode()


def _json_lines(positions: list[PositionRows], columns: Columns) -> bytes:
    lines = []
    for shared, strings in positions:
        prefix = json.dumps(dict(zip(POSITION_COLUMNS, shared, strict=True)))[:-1]
        lines += [
            f'{prefix}, "colour": "{colour}", "stones": "{stones}", "size": {size}, '
            f'"liberties": {liberties}, "moves": {moves or "null"}, "orders": {orders}, '
            f'"entropy": {entropy if math.isfinite(entropy) else "null"}, '
            f'"exact": {"true" if exact else "false"}'
            f"{_JSON_GROUP.format(*group) if group else ''}}}\n"
            for colour, stones, size, liberties, moves, orders, entropy, exact, group in strings
        ]
    return "".join(lines).encode()


def _pyarrow() -> Any:
    try:
        import pyarrow
    except ImportError:
        raise GoevalError(
            'Parquet needs PyArrow: install goeval with its "parquet" extra'
        ) from None
    return pyarrow


def _arrow_schema(columns: Columns) -> Any:
    return _pyarrow().schema(columns.items(), metadata={"goeval.schema": str(SCHEMA_VERSION)})


def _arrow(positions: list[PositionRows], columns: Columns) -> bytes:
    rows = [(*shared, *own, *group) for shared, strings in positions for *own, group in strings]
    return _arrow_rows(rows, columns)


def _arrow_rows(rows: list[Row], columns: Columns) -> bytes:
    """A Parquet file is useless until its footer is written, so chunks wait as Arrow messages."""
    if not rows:
        return b""
    table = dict(zip(columns, zip(*rows, strict=True), strict=True))
    if "orders" in table:
        table["orders"] = tuple(map(str, table["orders"]))
    return bytes(_pyarrow().record_batch(table, schema=_arrow_schema(columns)).serialize())


def _arrow_to_parquet(source: Path, target: Path, columns: Columns) -> None:
    arrow, schema = _pyarrow(), _arrow_schema(columns)
    from pyarrow import parquet

    def groups(file: Any) -> Iterator[list[Any]]:
        batches, rows = [], 0
        for message in arrow.ipc.MessageReader.open_stream(file):
            batches.append(arrow.ipc.read_record_batch(message, schema))
            rows += batches[-1].num_rows
            if rows >= _ROWS_PER_GROUP:
                yield batches
                batches, rows = [], 0
        if batches:
            yield batches

    with (
        source.open("rb") as file,
        target.open("wb") as out,
        parquet.ParquetWriter(out, schema, compression="zstd") as writer,
    ):
        for batches in groups(file):
            writer.write_table(arrow.Table.from_batches(batches))


FORMATS = {
    ".csv": Format(lambda columns: f"{','.join(columns)}\n".encode(), _csv, _csv_rows),
    ".jsonl": Format(lambda columns: b"", _json_lines, _json_rows),
    ".parquet": Format(lambda columns: b"", _arrow, _arrow_rows, _arrow_to_parquet),
}


def format_suffix(output: Path) -> str:
    """The key in FORMATS for an output's name, if that format can be written here."""
    suffix = output_format(output, FORMATS)
    if suffix == ".parquet":
        _pyarrow()
    return suffix
