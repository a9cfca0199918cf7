"""The commands for the end of a game."""

from goeval.errors import GoevalError
from goeval.go.scoring import black_lead, final_status
from goeval.gtp.command import Commands
from goeval.gtp.game import Game

commands = Commands()


@commands.add("final_score", "goeval-final_score", menu="string/Score/goeval-final_score")
def final_score(game: Game) -> str:
    dead, _ = final_status(game.board, game.limits.budget())
    lead = black_lead(game.board, dead) - game.komi
    return f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0"


@commands.add(
    "final_status_list",
    "goeval-final_status_list",
    menu="plist/Dead stones/goeval-final_status_list dead",
)
def final_status_list(game: Game, status: str) -> str:
    if status.lower() not in ("alive", "dead", "seki"):
        raise GoevalError(f"syntax error: {status!r:.40} is no status: use alive, dead or seki")
    dead, seki = final_status(game.board, game.limits.budget())

    def status_of(stone: str) -> str:
        return "dead" if stone in dead else "seki" if stone in seki else "alive"

    strings = (string.stones for string in game.board.strings())
    return "\n".join(" ".join(s) for s in strings if status_of(s[0]) == status.lower())
