"""A game between the user and a partner of some rank."""

from collections.abc import Callable
from typing import Any, NamedTuple

from goeval.errors import GoevalError
from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board, Colour, opponent, player_name
from goeval.go.budget import Budget
from goeval.go.handicap import fixed_points
from goeval.play.people import Person
from goeval.play.player import Player
from goeval.play.ranks import rank_name
from goeval.records.record import Record
from goeval.records.tree import new_game, to_sgf
from goeval.review.one_move import review_move
from goeval.rules import Terms
from goeval.server.study import Study
from goeval.status.scoring import score_board

_RULES = "Japanese"
_LARGE = 8  # points lost, for a warning


class Answer(NamedTuple):
    """One of these."""

    move: str = ""
    warning: str = ""
    result: str = ""


class Sparring:
    """The user has `colour`. Its moves are the study's own line, which stops at `end`."""

    def __init__(self, size: int, rank: int, colour: Colour, handicap: int, warns: bool) -> None:
        board, partner = Board(size), opponent(colour).upper()
        if handicap > 1:
            board.setup(black=fixed_points(size, size, handicap, japanese=True))
            board.to_play = "w"
            if (most := len(board.strings())) < handicap:
                raise GoevalError(f"a {size}x{size} board takes a handicap of {most} at most")
        root = new_game(board)
        root.set("HA", *([str(handicap)] if handicap > 1 else []))
        root.set("KM", "0.5" if handicap else "6.5")
        root.set("RU", _RULES)
        root.set(f"P{colour.upper()}", "You")
        root.set(f"P{partner}", "goeval")
        root.set(f"{partner}R", rank_name(rank))
        self.study = Study(Record(to_sgf(root), "Sparring", ()))
        self.colour, self.end = colour, self.study.start
        self._person, self._warns, self._warning = Person(rank), warns, ""

    @property
    def _result(self) -> str:
        return "".join(self.study.start.get("RE"))

    def view(self) -> dict[str, Any]:
        board = self.study.board(self.end)
        is_due = board.to_play != self.colour or _has_ended(board)
        words = "Your move."
        if self._result:
            words = f"The game is over: {self._result}."
        elif is_due:
            words = self._warning or "goeval is thinking…"
        elif board.moves[-1:] == [(opponent(self.colour), "PASS")]:
            words = f"{player_name(opponent(self.colour))} passes. Pass too to count the game."
        return {
            "node": self.study.number(self.end),
            "words": words,
            "stage": "over" if self._result else "warned" if self._warning else
            "waiting" if is_due else "playing",
            "canTakeBack": any(colour == self.colour for colour, _ in board.moves),
        }  # fmt: skip

    def play(self, move: str) -> None:
        if self.view()["stage"] != "playing":
            raise GoevalError("it is not your move")
        self.end = self.study.extend(self.end, self.colour, move)

    def resign(self) -> None:
        self.take(Answer(result=self._result or f"{opponent(self.colour).upper()}+R"))

    def take_back(self) -> None:
        """The user's last move, and all that has come since."""
        while self.view()["canTakeBack"]:
            move, self.end = self.study.move(self.end), self.study.retract(self.end)
            self.take(Answer())
            if move and move[0] == self.colour:
                break

    def answer(self, estimator: Estimator | None) -> Callable[[Budget], Answer]:
        """The partner's thinking, for another thread. It warns of a move only once."""
        board, terms = self.study.board(self.end), self.study.record.terms
        context, may_warn = Context.of(terms, estimator), self._warns and not self._warning

        def think(budget: Budget) -> Answer:
            if _has_ended(board):
                return Answer(result=score_board(board, terms, estimator, budget).result)
            if may_warn and board.moves and (loss := _loss(board, terms, estimator)) >= _LARGE:
                move = board.moves[-1][1].replace("PASS", "A pass")
                return Answer(warning=f"{move} seems to lose about {loss:.0f} points.")
            player = Player(board, board.to_play, context, budget, person=self._person)
            player.think()
            return Answer(player.move)

        return think

    def take(self, answer: Answer) -> None:
        self._warning = answer.warning
        self.study.start.set("RE", *filter(None, [answer.result]))
        if answer.move:
            self.end = self.study.extend(self.end, opponent(self.colour), answer.move)


def _has_ended(board: Board) -> bool:
    return [move for _, move in board.moves[-2:]] == ["PASS", "PASS"]


def _loss(after: Board, terms: Terms, estimator: Estimator | None) -> float:
    before, (_, move) = after.copy(), after.moves[-1]
    before.undo()
    return review_move(before, move, komi=terms.komi, rules=_RULES, estimator=estimator).points
