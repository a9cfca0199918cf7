"""A solved game in Graphviz's DOT language."""

from collections.abc import Callable

from goeval.errors import GoevalError, expect
from goeval.theory.game import Chance, Choice, End, Move, State
from goeval.theory.induction import Solution
from goeval.theory.numbers import Number, brief, whole_number

MOST_NODES = 20_000
_SHAPES = {Choice: "box", Chance: "ellipse", End: "plaintext"}


def to_dot(
    solution: Solution[State, Move],
    *,
    tree: bool = False,
    depth: int | None = None,
    label: Callable[[State], str] = str,
) -> str:
    """Each state with its values, each move with its probability, and best moves in bold.

    Choices are boxes and chance is an ellipse. `tree=True` draws a state again for each path to
    it, and `depth` stops after that many moves.
    """
    expect(solution, Solution, "to_dot takes what backward_induction returns")
    expect(label, Callable, "label is a function of a state")
    if depth is not None:
        whole_number(depth, "the depth", 0)
    graph = solution.graph
    lines = ["digraph game {", '  node [fontname="monospace"];']
    drawn = [(0, 0)]  # the state's index and its distance from the root; grows as it is read
    names = {0: 0}
    for name, (index, ply) in enumerate(drawn):
        state, node = graph.states[index], graph.nodes[index]
        text = f"{label(state)}\n({', '.join(map(_short, solution.values(state)))})"
        if isinstance(node, Choice):
            text += f"\nplayer {node.player}"
        lines.append(f"  {name} [shape={_SHAPES[type(node)]}, label={_quote(text)}];")
        if isinstance(node, End) or ply == depth:
            continue
        best = solution.best_moves(state)
        for k, (move, child) in enumerate(zip(node.moves, graph.children[index], strict=True)):
            if tree or child not in names:
                names[child] = len(drawn)
                drawn.append((child, ply + 1))
            odds = f": {_short(node.probabilities[k])}" if isinstance(node, Chance) else ""
            style = ", style=bold" if move in best else ""
            lines.append(f"  {name} -> {names[child]} [label={_quote(f'{move}{odds}')}{style}];")
        if len(drawn) > MOST_NODES:
            raise GoevalError(f"the drawing would have more than {MOST_NODES:,} nodes")
    return "\n".join([*lines, "}", ""])


def _short(value: Number) -> str:
    return f"{value:.6g}" if isinstance(value, float) else brief(value)


def _quote(text: str) -> str:
    # Graphviz reads entities such as &lt; even inside quotes.
    escapes = {"\\": "\\\\", '"': '\\"', "&": "&amp;", "\n": "\\n"}
    return '"' + "".join(escapes.get(c, c if c.isprintable() else " ") for c in text) + '"'
