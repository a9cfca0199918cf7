"""The commands that set the rules and count a game."""

import goeval
from goeval.errors import GoevalError
from goeval.gtp.command import Commands
from goeval.gtp.game import Game
from goeval.rules import parse_rules

commands = Commands()

_STATUSES = ("alive", "dead", "seki", "black_territory", "white_territory", "dame")


@commands.add("kgs-rules", "kata-set-rules")
def set_rules(game: Game, rules: str, *more: str) -> None:
    """By name, or as KataGo's JSON object."""
    game.set_rules = parse_rules(" ".join([rules, *more]))
    game.recorded_rules = None


def _score(game: Game) -> "goeval.Score":
    from goeval.status.scoring import score_board  # NumPy is too slow for start-up

    return score_board(game.board, game.terms, game.estimator, game.limits.anew())


@commands.add("final_score", "goeval-final_score", menu="string/Score/goeval-final_score")
def final_score(game: Game) -> str:
    return _score(game).result


@commands.add(
    "final_status_list",
    "goeval-final_status_list",
    menu="plist/Dead stones/goeval-final_status_list dead",
)
def final_status_list(game: Game, status: str) -> str:
    if (wanted := status.lower()) not in _STATUSES:
        raise GoevalError(f"syntax error: {status!r:.40} is no status: use {', '.join(_STATUSES)}")
    found = _score(game)
    if wanted == "dame":
        return " ".join(found.dame)
    if wanted.endswith("territory"):
        points = found.territory["b" if wanted == "black_territory" else "w"]
        return " ".join(point for point in points if not game.board[point])
    statuses = dict.fromkeys(found.dead, "dead") | dict.fromkeys(found.seki, "seki")
    strings = (string.stones for string in game.board.strings())
    return "\n".join(" ".join(s) for s in strings if statuses.get(s[0], "alive") == wanted)
