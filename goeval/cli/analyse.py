"""`goeval analyse`."""

import json
import math
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import goeval
from goeval._core.board import indices_of, point_of
from goeval.cli.options import (
    EstimatorOption,
    FileArgument,
    GameOption,
    JsonOption,
    KatagoOption,
    MoveOption,
    NodesOption,
    Position,
    TimeOption,
    ToPlayOption,
    VariationOption,
    open_record,
    print_warnings,
)
from goeval.cli.tables import padded
from goeval.drawing.text import text_board
from goeval.estimate.choosing import open_estimator
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.features.entropy import Entropy, entropies
from goeval.files import output_format, write_output
from goeval.go.board import Board, Colour, String, opponent, player_name
from goeval.go.budget import DEFAULT_SECONDS, HALF, Budget
from goeval.go.pictures import position_svg
from goeval.go.search import SearchResult
from goeval.records.messages import naming_errors, printable
from goeval.status.fights import Fight, fights_of
from goeval.words import wording
from goeval.words.certainty import PHRASES
from goeval.words.statuses import fight_words

if TYPE_CHECKING:
    from goeval.estimate.search import Candidate
    from goeval.play.evaluation import Evaluation
    from goeval.status.groups import Assessment

app = typer.Typer()

_Row = tuple[String, Entropy]
_MARKED = 5  # the weakest strings, numbered on the board
_INFINITE_MEANS = {
    "raw": "pass-alive: it cannot be captured even if its owner always passes",
    "no-self-atari": "it cannot be captured without a self-atari, which does not make it alive",
    "alternating": "with best play it lives, reaches seki or escapes",
}


@app.command("analyze", hidden=True)
@app.command()
def analyse(
    file: FileArgument,
    game: GameOption = None,
    variation: VariationOption = None,
    move: MoveOption = None,
    at: Annotated[str | None, typer.Option(metavar="D4", help="Only this string.")] = None,
    variant: Annotated[
        str, typer.Option(metavar="V", help="raw, no-self-atari or alternating.")
    ] = "raw",
    depth: Annotated[
        int | None, typer.Option(metavar="D", help="Read the --at string D plies ahead.")
    ] = None,
    evaluator: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="What --depth scores its leaves by: entropy (the default), "
            "entropy-no-self-atari, liberties, a plugin or module:name.",
        ),
    ] = None,
    to_play: ToPlayOption = None,
    time: TimeOption = None,
    nodes: NodesOption = None,
    as_json: JsonOption = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="OUT.svg", help="Draw the board too.")
    ] = None,
    ownership: Annotated[
        bool, typer.Option("--ownership", help="Draw who owns what, instead of entropy.")
    ] = False,
    katago: KatagoOption = None,
    plugin: EstimatorOption = None,
) -> None:
    """Show who leads, where to play, the groups in trouble, and each string's entropy."""
    record = open_record(file, game, variation)
    position = Position.of(record, move, to_play)
    board = position.board
    with naming_errors(record._name):
        if depth is not None and at is None:
            raise goeval.GoevalError("--depth reads one string: say which with --at")
        if evaluator is not None and depth is None:
            raise goeval.GoevalError("--evaluator is for a search: give --depth too")
        if ownership and (output is None or at is not None):
            raise goeval.GoevalError("--ownership draws the whole board: give -o, and no --at")
        budget, limit = Budget(time, nodes), _limit_text(time, nodes)
        if at is None:
            strings = board.strings()
            rows = list(zip(strings, entropies(board, variant, budget.part(HALF)), strict=True))
            # A static variant counts, and takes nothing from the time to read.
            rest = budget if variant == "alternating" else Budget(time, nodes)
            with open_estimator(katago, plugin) as estimator:
                seen, fights, best = _whole_board(position, estimator, rest)
        else:
            strings, seen, fights, best = [board.string(at)], None, None, None
            rows = [(strings[0], goeval.entropy(board, at, variant, time=time, nodes=nodes))]
        rows.sort(key=lambda row: round(row[1].value, 9))  # ties stay in reading order
        found = None
        if at is not None and depth is not None:
            if to_play is None:
                board.to_play = opponent(strings[0].colour)
            found = goeval.search(
                board,
                at,
                depth,
                evaluator or "entropy",
                to_play=board.to_play,
                time=time,
                nodes=nodes,
            )
    if output is not None:
        output_format(output, [".svg"])
        heat = {string.stones: entropy.value for string, entropy in rows}
        if seen and ownership:
            picture = position_svg(board, None, position.describe(), seen.ownership.tolist())
        else:
            picture = position_svg(board, heat, position.describe())
        write_output(output, picture.encode(), [file])
    print_warnings(record)
    if as_json:
        listed = [*map(_string_json, rows)]
        result = position.to_json() | {"variant": variant, "strings": listed}
        if seen and best and fights is not None:
            for string in listed:
                string["survival"] = seen.survival[string["stones"][0]]
            result |= {
                "fights": [*map(asdict, fights)],
                "groups": [*map(asdict, seen.groups)],
                "ownership": seen.ownership.astype(float).round(3).tolist(),
                "lead": round(best.lead, 1),
                "moves": [*map(_move_json, best.moves)],
                "inferred": [*record.terms.inferred.values()],
            }
        print(json.dumps(result | ({"search": _search_json(found)} if found else {})))
        return
    _print_position(position, rows, variant, seen, best)
    if seen and (
        more := [fight for fight in fights or () if fight.against]
    ):  # the table has the rest
        print(
            f"\nFights found within {limit}, most urgent first:",
            *(f"  {fight_words(fight)}" for fight in more),
            sep="\n",
        )
    if found:
        print(f"\n{_search_text(found, board.to_play, strings[0], evaluator or 'entropy')}")


def _whole_board(
    position: Position, estimator: Estimator | None, budget: Budget
) -> tuple["Assessment", list[Fight], "Evaluation"]:
    from goeval.play.evaluation import search_knowing
    from goeval.status.groups import assess  # NumPy is too slow for one string's entropy

    context = Context.of(position.record.terms, estimator)
    seen = assess(position.board, context, budget.part(HALF), to_the_limit=True)
    fights = fights_of(position.board, seen.statuses)
    return seen, fights, search_knowing(position.board, seen.groups, context, budget)


def _move_json(move: "Candidate") -> dict[str, Any]:
    digits = {"lead": 1, "winrate": 4, "prior": 4}
    return asdict(move) | {name: round(getattr(move, name), n) for name, n in digits.items()}


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _string_json(row: _Row) -> dict[str, Any]:
    string, entropy = row
    fields: dict[str, Any] = {
        "colour": string.colour,
        "stones": string.stones,
        "liberties": len(string.liberties),
        "moves": entropy.moves,
        "orders": entropy.orders,
        "entropy": _finite(entropy.value),
        "exact": entropy.exact,
    }
    if entropy.effective_liberties is not None:
        fields["effective_liberties"] = _finite(entropy.effective_liberties)
        fields |= {"ko": entropy.ko, "certainty": entropy.certainty}
    return fields


def _search_json(found: SearchResult) -> dict[str, Any]:
    return {
        "outcome": found.outcome,
        "value": _finite(found.value),
        "line": found.line,
        "nodes": found.nodes,
        "certainty": found.certainty,
        "depth": found.depth,
        "region": found.region,
    }


def _print_position(
    position: Position,
    rows: list[_Row],
    variant: str,
    seen: "Assessment | None",
    best: "Evaluation | None",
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
    for sentence in record.terms.inferred.values() if seen else ():
        print(sentence)

    marked = [s for s, e in rows[:_MARKED] if math.isfinite(e.value) or len(rows) == 1]
    picture = Text(_picture(position.board, marked))
    picture.highlight_regex(r"[XO]\d", "bold red")
    console = Console(highlight=False)
    console.print(Text("\n") + picture + Text("\n"), soft_wrap=True)
    if seen and best:
        from goeval.cli.outlook import outlook_text

        values = {stone: entropy.value for string, entropy in rows for stone in string.stones}
        print(outlook_text(seen, best, values, position.board.to_play), end="\n\n")
    if not rows:
        print("There are no stones on the board.")
        return
    print(_table(rows, len(marked), variant))
    if any(math.isinf(entropy.value) for _, entropy in rows):
        print(f"infinite: {_INFINITE_MEANS[variant]}")
    if not all(entropy.exact for _, entropy in rows):
        cause = "the exact count was too much work"
        print(
            f"~ an estimate: {'the reading proved nothing' if variant == 'alternating' else cause}"
        )


def _picture(board: Board, marked: list[String]) -> str:
    labels = {
        indices_of(board, point_of(board, stone)): str(rank)
        for rank, string in enumerate(marked, 1)
        for stone in string.stones
    }
    return text_board(board.to_diagram().splitlines(), labels)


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


def _limit_text(time: float | None, nodes: int | None) -> str:
    if time is None and nodes is None:
        time = DEFAULT_SECONDS
    limits = [f"{time:g} s"] if time else []
    return " and ".join(limits + ([f"{nodes:,} positions"] if nodes else []))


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
