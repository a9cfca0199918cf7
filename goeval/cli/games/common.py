"""Options and printing that the games share."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from goeval import theory
from goeval.cli.tables import padded
from goeval.errors import GoevalError
from goeval.files import write_output
from goeval.theory.numbers import Number, brief, is_exact, magnitude
from goeval.theory.utility import Utility

Move = TypeVar("Move")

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


def encode(value: Number) -> str | float:
    """For JSON: a string such as "1/32" if exact, and otherwise a number."""
    return value if isinstance(value, float) else str(value)


def print_json(**result: object) -> None:
    print(json.dumps(result, allow_nan=False))


def print_table(*rows: Sequence[str]) -> None:
    print(*(line.rstrip() for line in padded(rows, len(rows[0])).splitlines()), sep="\n")


def write_dot(path: Path, solution: theory.Solution[Any, Any], label: Callable[[Any], str]) -> None:
    write_output(path, theory.to_dot(solution, label=label).encode())


def dialogue(as_json: bool) -> AbstractContextManager[object]:
    """For talk with a user who is playing, so that stdout holds nothing but the JSON."""
    return redirect_stdout(sys.stderr if as_json else sys.stdout)


def ask(prompt: str, moves: Mapping[str, Move]) -> Move:
    """Asks until the letters and digits of the answer name a move. To quit raises EOFError."""
    while True:
        answer = "".join(filter(str.isalnum, input(f"{prompt}, or q to quit: ").lower()))
        if answer in ("q", "quit"):
            raise EOFError
        if answer in moves:
            return moves[answer]
        print(f"{brief(answer)} is not one of the moves.")
