"""A game between the user and a partner of some rank."""

from collections.abc import Callable
from functools import partial
from typing import Any

from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board, Colour, ends_in_passes, opponent, player_name
from goeval.go.budget import Budget
from goeval.go.handicap import fixed_points
from goeval.play.people import Person
from goeval.play.player import Player
from goeval.play.ranks import rank_name
from goeval.records.record import Record
from goeval.records.tree import new_game, to_sgf
from goeval.review.one_move import review_move
from goeval.server.study import Study
from goeval.status.scoring import score_board

_RULES = "Japanese"
_LARGE = 8  # points lost, for a warning


class Sparring:
    """The user has `colour`. Its moves are the study's own line, which stops at `end`."""

    def __init__(self, size: int, rank: int, colour: Colour, handicap: int, warns: bool) -> None:
        board, partner = Board(size), opponent(colour).upper()
        if handicap > 1:
            board.setup(black=fixed_points(size, size, handicap, japanese=True))
            board.to_play = "w"
            if (most := len(board.strings())) < handicap:
                raise GoevalError(f"a {size}x{size} board takes a handicap of {most} at most")
        terms = {"KM": "0.5" if handicap else "6.5", "RU": _RULES, f"P{colour.upper()}": "You"}
        terms |= {f"P{partner}": "goeval", f"{partner}R": rank_name(rank)}
        terms |= {"HA": str(handicap)} if handicap > 1 else {}
        self.study = Study(Record(to_sgf(new_game(board, **terms)), "Sparring", ()))
        self.colour, self.end = colour, self.study.start
        self._person, self._warns, self._warning = Person(rank), warns, ""

    def view(self) -> dict[str, Any]:
        board, partner = self.study.board(self.end), opponent(self.colour)
        if result := "".join(self.study.start.get("RE")):
            stage, words = "over", f"The game is over: {result}."
        elif board.to_play == partner or ends_in_passes(board, 2):
            stage = "warned" if self._warning else "waiting"
            words = self._warning or "goeval is thinking…"
        elif board.moves[-1:] == [(partner, "PASS")]:
            stage, words = "playing", f"{player_name(partner)} passes. Pass too to count the game."
        else:
            stage, words = "playing", "Your move."
        node, has_moved = self.study.number(self.end), self.colour in dict(board.moves)
        return {"node": node, "words": words, "stage": stage, "canTakeBack": has_moved}

    def play(self, move: str) -> None:
        """Or RESIGN, or BACK to before the user's last move."""
        stage = self.view()["stage"]
        if move == "BACK":
            undone = None
            while self.view()["canTakeBack"] and not (undone and undone[0] == self.colour):
                undone, self.end = self.study.move(self.end), self.study.retract(self.end)
                self._take()
        elif move == "RESIGN" and stage != "over":
            self._take(result=f"{opponent(self.colour).upper()}+R")
        elif stage == "playing":
            self.end = self.study.extend(self.end, self.colour, move)
        elif move != "RESIGN":
            raise GoevalError("it is not your move")

    def answer(self, estimator: Estimator | None) -> Callable[[Budget], Callable[[], None]]:
        """The partner's thinking, for another thread, which gives what to do on this one."""
        board, terms = self.study.board(self.end), self.study.record.terms
        context, may_warn = Context.of(terms, estimator), self._warns and not self._warning

        def think(budget: Budget) -> Callable[[], None]:
            if ends_in_passes(board, 2):
                return partial(
                    self._take, result=score_board(board, terms, estimator, budget).result
                )
            if may_warn and board.moves:  # only once of a move
                before, (_, move) = board.copy(), board.moves[-1]
                before.undo()
                found = review_move(
                    before, move, komi=terms.komi, rules=_RULES, estimator=estimator
                )
                if found.points >= _LARGE:
                    warning = f"{move} seems to lose about {found.points:.0f} points."
                    return partial(self._take, warning=warning.replace("PASS", "A pass"))
            player = Player(board, board.to_play, context, budget, person=self._person)
            player.think()
            return partial(self._take, player.move)

        return think

    def _take(self, move: str = "", warning: str = "", result: str = "") -> None:
        self._warning = warning
        self.study.start.set("RE", *filter(None, [result]))
        if move:
            self.end = self.study.extend(self.end, opponent(self.colour), move)
