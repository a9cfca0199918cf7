"""What every command works on: the game so far, and the limits on thinking about it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from goeval.estimate.context import Context
from goeval.estimate.estimator import Estimator
from goeval.go.board import Board, Colour, before_its_moves
from goeval.go.budget import Budget
from goeval.go.handicap import opening_handicap
from goeval.gtp.timing import GameClock
from goeval.rules import AREA, Rules, Terms

if TYPE_CHECKING:
    from goeval.estimate.search import Search
    from goeval.play.people import Person


@dataclass(slots=True)
class Game:
    limits: Budget  # for one question, which takes them anew
    board: Board = field(default_factory=Board)
    komi: float = 0.0
    clocks: dict[Colour, GameClock] = field(default_factory=dict)  # empty in an untimed game
    estimator: Estimator | None = None
    may_resign: bool = False
    person: "Person | None" = None  # who plays, in place of the engine
    search: "Search | None" = None  # the last, whose tree the next may take over
    handicap: int = 0  # if a command or a record has stated one
    set_rules: Rules | None = None  # by a command
    recorded_rules: Rules | None = None  # of a loaded game, for as long as it lasts

    @property
    def rules(self) -> Rules:
        return self.recorded_rules or self.set_rules or AREA

    @property
    def terms(self) -> Terms:
        """Clients also send handicap stones as moves, or as a set-up."""
        start, moves = before_its_moves(self.board), self.board.moves
        return Terms(self.rules, self.komi, opening_handicap(start, moves, self.handicap)[0])

    @property
    def context(self) -> Context:
        return Context.of(self.terms, self.estimator)

    def start(self, board: Board) -> None:
        """Begins a new game on `board`, with the same komi, rules and time settings."""
        self.board, self.handicap, self.recorded_rules = board, 0, None
        self.search = None
        self.clocks = {colour: clock.rewound() for colour, clock in self.clocks.items()}
