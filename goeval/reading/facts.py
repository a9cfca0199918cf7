"""All that takes a search to say about a line, so that its words need none."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from goeval.go.board import letter, vertices
from goeval.go.budget import Budget
from goeval.go.line_names import Tesuji, name_line
from goeval.go.position import Chain
from goeval.reading.connection import Connection
from goeval.reading.ko_kinds import Ko, double_ko, ko_of
from goeval.reading.line import Line
from goeval.reading.result import Result
from goeval.reading.tactics import defend

_NODES = 1_000


@dataclass(frozen=True, slots=True)
class Facts:
    steps: list[Line]  # before the first move, and after each
    seki: bool = False
    ko: Ko | None = None
    double_ko: tuple[int, ...] = ()
    tesuji: Sequence[Tesuji] = ()  # the winner's
    # At the end of a connection: its strings and cutting stones that cannot be saved, and how.
    caught: dict[Chain, str] = field(default_factory=dict)

    @property
    def line(self) -> Line:
        return self.steps[-1]


def facts_of(result: Result, budget: Budget | None = None) -> Facts:
    """Of `result.line`. A budget only tells the kind of ko."""
    return line_facts(Line.of(result).as_far_as_legal(result.line), budget, seki=result.seki)


def line_facts(line: Line, budget: Budget | None = None, *, seki: bool = False) -> Facts:
    fight = line.question.fight
    steps = [Line(line.claims, line.beyond, line.winner, fight.position.board)]
    for move in line.moves:
        steps.append(steps[-1].then(move))
    steps[-1] = line
    if isinstance(fight, Connection):
        return Facts(steps, caught=_caught(line, fight))
    board = fight.position.board.copy()
    board.to_play = letter(line.question.mover)
    tesuji = name_line(board, line.moves, int(line.winner != line.question.mover))
    if line.is_ko:
        return Facts(steps, seki, ko_of(steps[-2:][0], line, budget), tesuji=tesuji)
    return Facts(steps, seki, None, double_ko(steps, budget) if budget else (), tesuji)


def _caught(line: Line, fight: Connection) -> dict[Chain, str]:
    now = line.position
    ends = [now.chain(stone) for stone in fight.ends if now.colour[stone] == fight.owner]
    if len(ends) < 2 or line.is_ko:
        return {}
    asked = now.between(*ends) if line.winner == fight.owner else ends
    found = {c: defend(now.board, *vertices(now.board, c.stones[:1]), nodes=_NODES) for c in asked}
    return {chain: tactic.kind for chain, tactic in found.items() if not tactic.success}
