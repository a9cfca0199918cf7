"""Life and death and capturing races, in GNU Go's reply format."""

from goeval._core.board import vertex_of
from goeval.go.reading.budget import Budget
from goeval.go.reading.grading import Grade
from goeval.go.reading.verdict import Reading, Verdict
from goeval.go.solve import arena_at, solve
from goeval.gtp.command import Commands
from goeval.gtp.game import Game

commands = Commands()

_CODES = {Grade.FAILS: 0, Grade.WORKS: 1, Grade.GOOD_KO: 2, Grade.BAD_KO: 3}


def _open(game: Game, vertex: str, against: str | None = None) -> tuple[Reading, int, Budget]:
    """The fight, the colour at `vertex`, and what may be spent on it."""
    limits = game.limits
    budget = Budget(limits.seconds, limits.nodes, table_mb=limits.table_mb)
    arena = arena_at(game.board, vertex, against)
    return Reading(arena, limits.table_mb), arena.group[0].colour, budget


def _reply(game: Game, verdict: Verdict) -> str:
    code = _CODES[verdict.grade]
    return f"{code} {vertex_of(game.board, verdict.move)}" if code else "0"


@commands.add("owl_attack", "goeval-owl_attack", menu="pstring/Kill group/goeval-owl_attack %p")
def owl_attack(game: Game, vertex: str) -> str:
    reading, owner, budget = _open(game, vertex)
    return _reply(game, reading.read(3 - owner, budget))


@commands.add("owl_defend", "goeval-owl_defend", menu="pstring/Save group/goeval-owl_defend %p")
def owl_defend(game: Game, vertex: str) -> str:
    reading, owner, budget = _open(game, vertex)
    return _reply(game, reading.read(owner, budget))


@commands.add(
    "dragon_status", "goeval-dragon_status", menu="pstring/Group status/goeval-dragon_status %p"
)
def dragon_status(game: Game, vertex: str) -> str:
    reading, owner, budget = _open(game, vertex)
    attack = reading.read(3 - owner, budget.part(0.6))
    if not attack.grade:
        return "alive"
    defence = reading.read(owner, budget)
    if not defence.grade:
        return "dead"
    return f"critical {vertex_of(game.board, attack.move)} {vertex_of(game.board, defence.move)}"


@commands.add(
    "analyze_semeai", "goeval-analyze_semeai", menu="pstring/Race/goeval-analyze_semeai %P"
)
def analyze_semeai(game: Game, vertex: str, against: str) -> str:
    reading, owner, budget = _open(game, vertex, against)
    verdict = reading.read(owner, budget)
    codes = [_CODES[answer.grade] for answer in (verdict.defence, verdict.attack) if answer]
    return f"{codes[0]} {codes[1]} {vertex_of(game.board, verdict.move)}"


@commands.add("goeval-solve", menu="pstring/Solve/goeval-solve %m %P")
def solve_fight(game: Game, colour: str, vertex: str, against: str | None = None) -> str:
    limits = game.limits
    found = solve(
        game.board,
        vertex,
        against,
        to_play=colour,
        time=limits.seconds,
        nodes=limits.nodes,
        table_mb=limits.table_mb,
    )
    return " ".join([found.outcome, found.ko or "-", found.certainty, *found.line])
