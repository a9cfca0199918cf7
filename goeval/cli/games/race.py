"""`goeval games race`."""

from pathlib import Path

from typer import Option

from goeval.cli.games.common import DOT, encode, print_json, print_table, show
from goeval.cli.options import JSON
from goeval.errors import GoevalError
from goeval.files import write_output
from goeval.games.race import Race
from goeval.theory import End, Solution
from goeval.theory.dot import MOST_NODES, to_dot
from goeval.theory.numbers import brief

_MOST_SCORES_IN_JSON = 20_000
_WIDEST_GRID = 12
_MOST_DECIMALS = 20


def race(
    to: int = Option(help="The score to reach."),
    by: int = Option(1, help="The lead needed."),
    p: str | None = Option(
        None, "--p", help="The first player's chance of each point, such as 3/5 or 0.6."
    ),
    dot: Path | None = DOT,
    as_json: bool = JSON,
) -> None:
    """Who is first to a score? Without --p, the formula for any p."""
    game = Race(to, by=by, p="1/2" if p is None else p)
    if game.p.as_integer_ratio()[1] > 10**_MOST_DECIMALS:
        raise GoevalError(f"--p can have at most {_MOST_DECIMALS} decimal places")
    if dot:
        if len(game.graph.states) > MOST_NODES:
            raise GoevalError("the race is too long to draw")
        if p is None:
            raise GoevalError("--dot shows the chance at each score, so it needs --p")
        write_output(dot, to_dot(Solution(game.graph), label=lambda s: f"{s[0]}–{s[1]}").encode())
    chance = None if p is None else game.formula()(game.p)
    graph, paths = game.graph, game.paths()
    if as_json:
        every = len(paths) <= _MOST_SCORES_IN_JSON
        print_json(
            value=str(game.formula()) if chance is None else encode(chance),
            states=len(graph.states),
            tree_size=graph.tree_size,
            paths=[
                {"score": score, "paths": count}
                for score, count in sorted(paths.items())
                if every or isinstance(game.node(score), End)
            ],
        )
        return
    answer = f"{game.formula()}, where q = 1 − p" if chance is None else show(chance)
    print(f"The first player wins with probability {answer}")
    tree = "is endless" if graph.tree_size is None else f"has {brief(graph.tree_size)} nodes"
    print(f"The tree {tree}; merging equal scores leaves {len(graph.states)}.")
    most = max(a for a, _ in paths)
    scores = range(min(most, _WIDEST_GRID) + 1)
    cut = f", as far as {_WIDEST_GRID} (--json has more)" if most > _WIDEST_GRID else ""
    print(f"\nPaths to each score, the first player's down the side{cut}:")
    print_table(
        ["", *map(str, scores)],
        *[[str(a), *(str(paths.get((a, b), "")) for b in scores)] for a in scores],
    )
