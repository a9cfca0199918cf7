"""Captures, connections, life and death and capturing races, in GNU Go's reply format."""

from functools import partial

from goeval._core.board import stone_of, vertex_of
from goeval._core.reading import ConnectionReader, read_capture, read_connection
from goeval.gtp.command import Commands, Handler
from goeval.gtp.game import Game
from goeval.reading.fight import Fight
from goeval.reading.named import fight_at
from goeval.reading.read import read
from goeval.reading.result import GNU_GO_CODES
from goeval.status.judge import Judge
from goeval.status.life import status_of
from goeval.tsumego.solve import solve_within

commands = Commands()


def _capture(attacking: bool, game: Game, vertex: str) -> str:
    """The search that `read` uses for this goal. Setting up a Fight would take as long again."""
    stone, limits = stone_of(game.board, vertex), game.limits
    found = read_capture(game.board, stone, attacking, limits.time, limits.nodes)
    return "0" if found.move is None else f"{found.code} {vertex_of(game.board, found.move)}"


def _group(game: Game, vertex: str, against: str | None = None) -> Fight:
    table_mb = game.limits.table_mb
    return fight_at(game.board, vertex, against, table_mb=table_mb, context=game.context)


def _life(attacking: bool, game: Game, vertex: str) -> str:
    fight = _group(game, vertex)
    mover = 3 - fight.owner if attacking else fight.owner
    result = Judge.of(fight).verdict(fight, mover, game.limits.anew())
    code = GNU_GO_CODES.index(result.grade)
    return f"{code} {vertex_of(game.board, result.best_move)}" if code else "0"


def _link(cutting: bool, game: Game, vertex: str, friend: str) -> str:
    """As GNU Go does, it names a move that works even where none is needed."""
    board, limits = game.board, game.limits
    ends = stone_of(board, vertex), stone_of(board, friend)
    reader = ConnectionReader(board, *ends, limits.table_mb)
    code, move = read_connection(reader, cutting, limits.time, limits.nodes)
    return f"{code} {vertex_of(board, move)}" if code else "0"


def _status(game: Game, vertex: str) -> str:
    fight = _group(game, vertex)
    status = status_of(fight, game.limits.anew(), Judge.of(fight).verdict)
    if status.fate != "unsettled":
        return "dead" if status.fate == "dead" else "alive"
    return (
        f"critical {vertex_of(game.board, status.attack)} {vertex_of(game.board, status.defence)}"
    )


def _race(game: Game, vertex: str, against: str) -> str:
    fight = _group(game, vertex, against)
    result = read(fight, fight.owner, game.limits.anew())
    attack, defence = (GNU_GO_CODES.index(part.grade) for part in result.parts)
    return f"{defence} {attack} {vertex_of(game.board, result.best_move)}"


# Each has its title in GoGui's menu, and asks there for one point or for several.
_QUESTIONS: dict[str, tuple[Handler, str, str]] = {
    "attack": (partial(_capture, True), "Attack string", "%p"),
    "defend": (partial(_capture, False), "Defend string", "%p"),
    "connect": (partial(_link, False), "Connect", "%P"),
    "disconnect": (partial(_link, True), "Cut", "%P"),
    "owl_attack": (partial(_life, True), "Kill group", "%p"),
    "owl_defend": (partial(_life, False), "Save group", "%p"),
    "dragon_status": (_status, "Group status", "%p"),
    "analyze_semeai": (_race, "Race", "%P"),
}
for _name, (_handler, _title, _points) in _QUESTIONS.items():
    _own = f"goeval-{_name}"
    commands.add(_name, _own, menu=f"pstring/{_title}/{_own} {_points}")(_handler)


@commands.add("goeval-solve", menu="pstring/Solve/goeval-solve %m %P")
def solve_fight(game: Game, colour: str, vertex: str, against: str | None = None) -> str:
    board = game.board.copy()
    board.to_play = colour
    found, _ = solve_within(game.limits.anew(), board, vertex, against, context=game.context)
    return " ".join([found.outcome, found.ko or "-", found.certainty, *found.line])
