"""`goeval analyse`."""

import json
import math
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any

import goeval
from goeval.cli import options
from goeval.cli.inputs import Position, checked_format, open_record
from goeval.cli.options import OUTPUT, argument, flag, option
from goeval.cli.streams import say
from goeval.cli.tables import padded
from goeval.drawing.svg import svg_board
from goeval.drawing.text import text_board
from goeval.estimate.context import Context, open_estimator
from goeval.features.entropy import Entropy, entropies
from goeval.files import write_output
from goeval.go.board import Colour, String, indices, last_stone, opponent, player_name
from goeval.go.budget import HALF, Budget
from goeval.go.search import SearchResult
from goeval.records.messages import naming_errors, printable
from goeval.records.record import warnings_of
from goeval.words import wording
from goeval.words.certainty import PHRASES
from goeval.words.statuses import fight_words

if TYPE_CHECKING:
    from goeval.cli.outlook import Outlook

_Row = tuple[String, Entropy]
_MARKED = 5  # the weakest strings, numbered on the board
_INFINITE_MEANS = {
    "raw": "pass-alive: it cannot be captured even if its owner always passes",
    "no-self-atari": "it cannot be captured without a self-atari, which does not make it alive",
    "alternating": "with best play it lives, reaches seki or escapes",
}


def command(
    file: str = argument("FILE", "A game record, or - for standard input."),
    game: int | None = options.GAME,
    variation: int | None = options.VARIATION,
    move: int | None = options.MOVE,
    at: str | None = option("D4", "Only this string."),
    variant: str = option("V", "raw, no-self-atari or alternating.", default="raw"),
    depth: int | None = option("D", "Read the --at string D plies ahead."),
    evaluator: str | None = option(
        "NAME",
        "What --depth scores its leaves by: entropy (the default), "
        "entropy-no-self-atari, liberties, a plugin or module:name.",
    ),
    to_play: str | None = options.TO_PLAY,
    time: float | None = options.TIME,
    nodes: int | None = options.NODES,
    as_json: bool = options.JSON,
    output: Path | None = option("OUT.svg", "Draw the board too.", *OUTPUT),
    ownership: bool = flag("--ownership", "Draw who owns what, instead of entropy."),
    katago: str | None = options.KATAGO,
    estimator: str | None = options.ESTIMATOR,
) -> None:
    """Show who leads, where to play, the groups in trouble, and each string's entropy."""
    checked_format(output, [file], ".svg")
    record = open_record(file, game, variation)
    with naming_errors(record._name):
        position = Position(record, move, to_play)
        board = position.board
        if depth is not None and at is None:
            raise goeval.GoevalError("--depth reads one string: say which with --at")
        if evaluator is not None and depth is None:
            raise goeval.GoevalError("--evaluator is for a search: give --depth too")
        if ownership and (output is None or at is not None):
            raise goeval.GoevalError("--ownership draws the whole board: give -o, and no --at")
        if at is None:
            from goeval.cli.outlook import Outlook  # NumPy is too slow for one string's entropy

            strings, budget = board.strings(), Budget(time, nodes)
            rows = list(zip(strings, entropies(board, variant, budget.part(HALF)), strict=True))
            # A static variant counts, and takes nothing from the time to read.
            budget = budget if variant == "alternating" else budget.anew()
            with open_estimator(katago, estimator) as opened:
                context = Context.of(record.terms, opened)
                outlook = Outlook(board, context, budget, to_the_limit=bool(time or nodes))
        else:
            rows = [(board.string(at), goeval.entropy(board, at, variant, time=time, nodes=nodes))]
            outlook = None
        rows.sort(key=lambda row: round(row[1].value, 9))  # ties stay in reading order
        found, leaf = None, evaluator or "entropy"
        if at is not None and depth is not None:
            board.to_play = first = board.to_play if to_play else opponent(rows[0][0].colour)
            found = goeval.search(board, at, depth, leaf, to_play=first, time=time, nodes=nodes)
    if output is not None:
        heat = {indices(board, p): entropy.value for string, entropy in rows for p in string.stones}
        owners = outlook.seen.ownership.tolist() if outlook and ownership else None
        picture = svg_board(
            board.to_diagram().splitlines(),
            heat=None if owners else heat,
            ownership=owners,
            last=last_stone(board),
            caption=position.describe(),
        )
        write_output(output, picture.encode())
    say(*warnings_of(record))
    if as_json:
        listed = [*map(_string_json, rows)]
        result = position.to_json() | {"variant": variant, "strings": listed}
        if outlook:
            for string in listed:
                string["survival"] = outlook.seen.survival[string["stones"][0]]
            result |= outlook.to_json() | {"inferred": [*record.terms.inferred.values()]}
        if found:
            result["search"] = asdict(found) | {"value": _finite(found.value)}
        print(json.dumps(result))
        return
    _print_position(position, rows, variant, outlook)
    # The table has the other fights.
    if outlook and (races := [f"  {fight_words(f)}" for f in outlook.fights if f.against]):
        print("\nRaces found within the limit, most urgent first:", *races, sep="\n")
    if found:
        print(f"\n{_search_text(found, board.to_play, rows[0][0], leaf)}")


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _string_json(row: _Row) -> dict[str, Any]:
    string, entropy = row
    fields = asdict(string) | asdict(entropy)
    fields |= {"liberties": len(string.liberties), "entropy": _finite(fields.pop("value"))}
    if entropy.effective_liberties is None:
        del fields["effective_liberties"], fields["ko"], fields["certainty"]
    else:
        fields["effective_liberties"] = _finite(entropy.effective_liberties)
    return fields


def _print_position(
    position: Position, rows: list[_Row], variant: str, outlook: "Outlook | None"
) -> None:
    from rich.console import Console
    from rich.text import Text

    record = position.record
    print(position.describe())
    players = [
        f"{label} {printable(name or '')}".rstrip()
        for label, name in zip(("Black (X)", "White (O)"), record.players.values(), strict=True)
    ]
    print(", ".join(players + ([] if record.komi is None else [f"komi {record.komi:g}"])))
    for sentence in record.terms.inferred.values() if outlook else ():
        print(sentence)

    marked = [s for s, e in rows[:_MARKED] if math.isfinite(e.value) or len(rows) == 1]
    board = position.board
    labels = {indices(board, p): str(k) for k, s in enumerate(marked, 1) for p in s.stones}
    picture = Text(f"\n{text_board(board.to_diagram().splitlines(), labels)}\n")
    picture.highlight_regex(r"[XO]\d", "bold red")
    Console(highlight=False).print(picture, soft_wrap=True)
    if outlook:
        values = {stone: entropy.value for string, entropy in rows for stone in string.stones}
        print(outlook.text(values), end="\n\n")
    if not rows:
        print("There are no stones on the board.")
        return
    print(_table(rows, len(marked), variant))
    if any(math.isinf(entropy.value) for _, entropy in rows):
        print(f"infinite: {_INFINITE_MEANS[variant]}")
    if not all(entropy.exact for _, entropy in rows):
        is_read = variant == "alternating"
        cause = "the reading proved nothing" if is_read else "the exact count was too much work"
        print(f"~ an estimate: {cause}")


def _table(rows: list[_Row], marked: int, variant: str) -> str:
    moves = "Effective" if variant == "alternating" else "Moves"
    lines = [("#", "String", "Stones", "Liberties", moves, "Orders", "Entropy")]
    for rank, (string, entropy) in enumerate(rows, 1):
        value = f"{entropy.value:.5f}" if math.isfinite(entropy.value) else "infinite"
        lines.append(
            (
                str(rank) if rank <= marked else "",
                f"{player_name(string.colour)} {string.stones[0]}",
                str(len(string.stones)),
                str(len(string.liberties)),
                "-" if entropy.moves is None else str(entropy.moves),
                f"{Decimal(entropy.orders):{',' if entropy.orders < 1e12 else '.3e'}}",
                value if entropy.exact else f"~{value}",
            )
        )
    return padded(lines, left=2)


def _search_text(found: SearchResult, first: Colour, target: String, evaluator: str) -> str:
    verdict = {
        "captured": "is captured",
        "uncapturable": "is uncapturable: it can force a pass-alive shape",
        "open": f"is not settled; best play leaves its {evaluator} score at {found.value or 0:.5f}",
    }[found.outcome]
    line = wording.moves(first, found.line)
    return (
        f"With {player_name(first)} to play, {player_name(target.colour)} {target.stones[0]} "
        f"{verdict}.\nThis is {PHRASES[found.certainty]}, from {found.nodes:,} positions to "
        f"depth {found.depth}."
        + (f"\nLine: {line}" if line else "")
        + (f"\nThe losing side was kept to: {' '.join(found.region)}" if found.region else "")
    )
