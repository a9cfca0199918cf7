"""Options and printing that the games share."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Annotated, TextIO, TypeVar

import typer
from rich.cells import cell_len

from goeval import theory
from goeval.errors import GoevalError
from goeval.files import write_output
from goeval.theory.numbers import Number, brief, is_exact, magnitude
from goeval.theory.utility import Utility

T = TypeVar("T")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
DotFile = Annotated[
    Path | None, typer.Option("--dot", help="Write the solved game to this Graphviz file.")
]

CURVES = "sqrt, log, power:K, exponential:A, or points such as 0:0,0.5:0.8,1:1"


def parse_utility(text: str, names: str = "linear") -> Utility:
    """One of CURVES. `names` are the other utilities to mention if it is none of them."""
    plain: dict[str, Utility] = {
        "linear": theory.linear_utility,
        "sqrt": theory.power_utility("1/2"),
        "log": theory.log_utility,
    }
    families = {"power": theory.power_utility, "exponential": theory.exponential_utility}
    kind, _, parameter = text.partition(":")
    if text in plain:
        return plain[text]
    if kind in families:
        return families[kind](parameter)
    points = [point.split(":") for point in text.split(",")]
    if len(points) < 2 or any(len(point) != 2 for point in points):
        raise GoevalError(f"{brief(text)} is not a utility: use {names}, {CURVES}")
    table = {amount.strip(): worth for amount, worth in points}
    if len(table) < len(points):
        raise GoevalError(f"the utility {brief(text)} gives an amount twice")
    return theory.piecewise_utility(table)


def encode(value: Number) -> str | float:
    """For JSON: a string such as "1/32" if exact, and otherwise a number."""
    return value if isinstance(value, float) else str(value)


def show(value: Number) -> str:
    """For people: a fraction with its decimal, unless it is too long to read."""
    if not is_exact(value):
        return f"{value:.10g}"
    if value.denominator == 1 and magnitude(value) < 10**40:
        return str(value)
    rounded = f"{Decimal(value.numerator) / value.denominator:.6g}"
    if len(str(value)) > 40:
        nearly_one = Decimal(rounded) == 1 and value < 1
        return f"1 − {show(1 - value)}" if nearly_one else f"about {rounded}"
    return f"{value} {'=' if Decimal(rounded) == value else '≈'} {rounded}"


def print_json(result: dict[str, object]) -> None:
    print(json.dumps(result, allow_nan=False))


def print_table(rows: Iterable[Sequence[str]]) -> None:
    """Aligned columns, never cut short. Control characters are shown, not sent to the terminal."""
    cells = [
        ["".join(c if c.isprintable() else ascii(c)[1:-1] for c in cell) for cell in row]
        for row in rows
    ]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (cell + " " * (n - cell_len(cell)) for cell, n in zip(row, widths, strict=True))
        print("  ".join(padded).rstrip())


def write_dot(path: Path, text: str) -> None:
    write_output(path, text.encode())


def dialogue(as_json: bool) -> TextIO:
    """Where to talk to a user who is playing, so that stdout holds nothing but the JSON."""
    return sys.stderr if as_json else sys.stdout


def ask(prompt: str, parse: Callable[[str], T | None], out: TextIO) -> T | None:
    """Asks until `parse` accepts the answer. None if the user quits or the input ends."""
    while True:
        print(f"{prompt}, or q to quit: ", end="", file=out, flush=True)
        line = sys.stdin.readline()
        if not sys.stdin.isatty() or not line:
            print(file=out)
        answer = line.strip().lower()
        if not line or answer in ("q", "quit"):
            return None
        if (parsed := parse(answer)) is not None:
            return parsed
        print(f"{brief(answer)} is not one of the moves.", file=out)
