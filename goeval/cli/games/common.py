"""Options and printing that the games share."""

import json
import sys
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, redirect_stdout
from decimal import Decimal
from typing import TypeVar

from typer import Option

from goeval.cli.tables import padded
from goeval.theory.numbers import Number, brief, is_exact

Move = TypeVar("Move")

DOT = Option(None, "--dot", help="Write the solved game to this Graphviz file.")


def show(value: Number) -> str:
    """For people: a fraction with its decimal, unless it is too long to read."""
    if not is_exact(value):
        return f"{value:.10g}"
    if value.denominator == 1 and abs(value.numerator) < 10**40:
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
