"""`goeval games lottery`."""

import re
from string import ascii_uppercase

from typer import Option

from goeval import theory
from goeval.cli.games.common import encode, print_json, print_table, show
from goeval.cli.options import JSON, argument
from goeval.errors import GoevalError
from goeval.theory import Lottery, PreferenceCheck, check_preferences
from goeval.theory.numbers import Number, brief, number, tied
from goeval.theory.utility import Utility

CURVES = "sqrt, log, power:K, exponential:A, or points such as 0:0,0.5:0.8,1:1"
_ALLAIS = ["1000000", "5000000@10%,1000000@89%,0@1%", "1000000@11%,0@89%", "5000000@10%,0@90%"]
_PARADOX = """\
Allais's example: most people take A over B, and D over C.
The first needs 0.11 u(1000000) > 0.10 u(5000000) + 0.01 u(0), and the second the opposite.
"""


def lottery(
    lotteries: list[str] | None = argument(
        "[NAME=]PRIZE@CHANCE,...",
        "Such as 4000@0.8,0@0.2, or 3000 for a sure prize. A prize may be the name of an "
        "earlier lottery. Without any, Allais's example.",
        None,
    ),
    utility: str = Option("linear", help=f"linear, {CURVES}."),
    prefer: list[str] | None = Option(
        None, help="'A>B', or 'A~B' for indifference. Repeat it to see if any utility fits."
    ),
    as_json: bool = JSON,
) -> None:
    """Compare lotteries, and check whether any utility explains a set of choices."""
    named = _parse_lotteries(lotteries or _ALLAIS)
    if not lotteries and not prefer:
        prefer = ["A>B", "D>C"]
    curve = parse_utility(utility)
    worth = {
        name: (one.expected_utility(), one.expected_utility(curve), one.certainty_equivalent(curve))
        for name, one in named.items()
    }
    value = max(figures[1] for figures in worth.values())
    best = [name for name, figures in worth.items() if tied(figures[1], value)]
    check, conflict = _check(prefer or [], named)
    fit = None if check.utility is None else sorted(check.utility.items())

    if as_json:
        keys = ("expected_value", "expected_utility", "certainty_equivalent")
        result: dict[str, object] = {"value": encode(value), "best": best}
        result["lotteries"] = [
            {"name": name, "prizes": {str(prize): encode(p) for prize, p in named[name].items()}}
            | dict(zip(keys, map(encode, figures), strict=True))
            for name, figures in worth.items()
        ]
        if prefer:
            result["preferences"] = {
                "consistent": fit is not None,
                "utility": fit and {str(prize): encode(u) for prize, u in fit},
                "conflict": conflict,
            }
        print_json(**result)
        return
    if not lotteries:
        print(_PARADOX)
    written = {name: ",".join(f"{x}@{p}" for x, p in one.items()) for name, one in named.items()}
    print_table(
        ["", "Prizes", "Expected value", "Expected utility", "Certainty equivalent"],
        *[[name, written[name], *map(show, figures)] for name, figures in worth.items()],
    )
    print(f"\nBest under {utility} utility: {', '.join(best)}")
    if fit is None:
        print(f"No utility explains these choices together: {', '.join(conflict)}")
    elif prefer:
        print("A utility that explains the choices: " + ", ".join(f"u({x}) = {u}" for x, u in fit))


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


def _parse_lotteries(texts: list[str]) -> dict[str, Lottery]:
    if len(texts) > len(ascii_uppercase):
        raise GoevalError(f"give at most {len(ascii_uppercase)} lotteries")
    named: dict[str, Lottery] = {}
    for letter, text in zip(ascii_uppercase, texts, strict=False):
        if text.startswith("--"):
            raise GoevalError(f"there is no option {brief(text)}")
        name, _, body = text.rpartition("=")
        name = name.strip() or letter
        if not name.isidentifier():
            raise GoevalError(f"a lottery's name must be one word, not {brief(name)}")
        if name in named:
            raise GoevalError(f"two lotteries are named {name}")
        try:
            named[name] = _parse_lottery(body, named)
        except GoevalError as error:
            raise GoevalError(f"lottery {name}: {error}") from None
    return named


def _parse_lottery(text: str, named: dict[str, Lottery]) -> Lottery:
    pairs = [part.split("@") for part in text.split(",")]
    if len(pairs) == 1 and len(pairs[0]) == 1:
        pairs[0].append("1")
    if any(len(pair) != 2 for pair in pairs):
        raise GoevalError(f"write PRIZE@CHANCE,… as in 4000@0.8,0@0.2, not {brief(text)}")
    return Lottery([(_prize(prize.strip(), named), p) for prize, p in pairs])


def _prize(text: str, named: dict[str, Lottery]) -> Lottery | Number:
    if text.isidentifier() and text not in named:
        raise GoevalError(f"no lottery is named {text}")
    return named[text] if text in named else number(text, "a prize")


def _check(statements: list[str], named: dict[str, Lottery]) -> tuple[PreferenceCheck, list[str]]:
    """The check, and in words the statements that conflict."""
    pairs: dict[str, dict[str, tuple[Lottery, Lottery]]] = {">": {}, "~": {}}
    for statement in statements:
        match = re.fullmatch(r"([^<>~]+)([<>~])([^<>~]+)", statement)
        if not match:
            raise GoevalError(
                f"write a preference as 'A>B' or 'A~B', in quotes, not {brief(statement)}"
            )
        a, b = _parse_lottery(match[1], named), _parse_lottery(match[3], named)
        pairs["~" if match[2] == "~" else ">"][statement] = (b, a) if match[2] == "<" else (a, b)
    check = check_preferences(pairs[">"].values(), indifferent=pairs["~"].values())
    strict = list(pairs[">"])
    return check, [strict[i] for i in check.conflict] + list(pairs["~"] if check.conflict else ())
