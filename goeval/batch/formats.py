"""The table's columns, and how each file format holds them."""

import csv
import io
import json
from functools import partial
from pathlib import Path
from typing import Any

from goeval.plugins import load_extra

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
# The values that some rows share, and then each row's own. Only the first may hold a user's text.
Block = tuple[Row, list[Row]]

_FORMULA_STARTS = (*"=+-@＝＋－＠", "'")
_ROWS_PER_GROUP = 2**15
pyarrow = partial(load_extra, "pyarrow", "parquet", "Parquet needs PyArrow")


def _as_text(value: Any) -> Any:
    """Spreadsheets run a cell that starts like a formula, even a quoted one."""
    if isinstance(value, str) and (
        value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r", "\n"))
    ):
        return f"'{value}"
    return value


def _csv(blocks: list[Block], columns: Columns) -> bytes:
    lines = []
    for shared, rows in blocks:
        # Quoting all text keeps "a;=1" in one cell where the separator is a semicolon.
        writer = csv.writer(
            text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
        )
        writer.writerow(map(_as_text, shared))
        own = ",%s" * (len(columns) - len(shared))
        lines += _lines(text.getvalue()[:-1], own, rows, {"None": ""})
    return "".join(lines).encode()


def _json_lines(blocks: list[Block], columns: Columns) -> bytes:
    lines = []
    quotes = {name: '"' for name, kind in columns.items() if kind == "string" and name != "orders"}
    cells = [', "{0}": {1}%s{1}'.format(name, quotes.get(name, "")) for name in columns]
    for shared, rows in blocks:
        start, own = json.dumps(dict(zip(columns, shared, strict=False)))[:-1], cells[len(shared) :]
        lines += _lines(start, "".join(own) + "}", rows, {"None": "null", "inf": "null"})
    return "".join(lines).encode()


def _lines(start: str, template: str, rows: list[Row], nulls: dict[str, str]) -> list[str]:
    """A row's own values need no escaping, and a template is several times as quick as a writer."""
    text = "".join([template % row + "\n" for row in rows])
    for python, written in ({"True": "true", "False": "false"} | nulls).items():
        text = text.replace(python, written)
    return [start + line for line in text.splitlines(keepends=True)]


def _arrow_schema(columns: Columns) -> Any:
    return pyarrow().schema(columns.items(), metadata={"goeval.schema": str(SCHEMA_VERSION)})


def _arrow(blocks: list[Block], columns: Columns) -> bytes:
    """A Parquet file is useless until its footer is written, so chunks wait as Arrow messages."""
    if not (rows := [shared + row for shared, own in blocks for row in own]):
        return b""
    table = dict(zip(columns, zip(*rows, strict=True), strict=True))
    if "orders" in table:
        table["orders"] = tuple(map(str, table["orders"]))
    return bytes(pyarrow().record_batch(table, schema=_arrow_schema(columns)).serialize())


def arrow_to_parquet(source: Path, target: Path, columns: Columns) -> None:
    arrow, schema = pyarrow(), _arrow_schema(columns)
    from pyarrow import parquet

    with (
        source.open("rb") as file,
        target.open("wb") as out,
        parquet.ParquetWriter(out, schema, compression="zstd") as writer,
    ):
        group = schema.empty_table()
        for message in arrow.ipc.MessageReader.open_stream(file):
            if group.num_rows >= _ROWS_PER_GROUP:
                writer.write_table(group)
                group = schema.empty_table()
            rows = arrow.table(arrow.ipc.read_record_batch(message, schema))
            group = arrow.concat_tables([group, rows])
        writer.write_table(group)


# A file is its chunks' encoded rows, one after another. CSV has a header, and Parquet is converted.
ENCODERS = {".csv": _csv, ".jsonl": _json_lines, ".parquet": _arrow}
